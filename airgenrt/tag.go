package airgenrt

// SettleTag makes the tag field of a variant fit to be written under the union's kind. An empty field takes the kind.
// The variant's first kind, after which it is named, goes with any of its tags; another kind must be the field's.
func SettleTag[F, K ~string](e *Encoder, field *F, kind, first K) {
	switch {
	case *field == "":
		*field = F(kind)
	case kind != first && string(kind) != string(*field):
		e.fail("enum", "the union's kind and its variant's tag differ; set both, or leave the tag empty")
	}
}
