package airgenrt

// Generated code refers to the constant of the level that it needs, so that an older runtime fails to compile with
// the remedy in the message. A release that gives generated code something new adds a level, and none is removed.
const (
	Level1IfUndefinedUpgradeAirgenInGoMod = true
)
