package airgenrt

// IfUndefinedRunGoGenerate_25bd0dd0 is named by generated code, which works only with the runtime of the airgen that
// wrote it. The name ends in a digest of the runtime's source, which "make generate" keeps current, so any other
// runtime fails to compile with the remedy in the message.
const IfUndefinedRunGoGenerate_25bd0dd0 = true //nolint:revive,staticcheck // the underscore sets the digest apart
