package check

import (
	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
	"github.com/airgen/airgen/airgenrt/spell"
)

// Redacted stands in for a secret.
const Redacted = "[redacted]"

// A Position is a place as one path reaches it. What it says of secrets holds over all branches, and takes in guesses
// about those that a model has misplaced. So it is for calls that are not known to be valid.
type Position struct {
	*Place
	IsSecret    bool // the value here, or one around it, is a secret or has the key of one
	mayBeSecret bool // it stands under an undeclared key where a secret belongs, so it may be one that is misspelt or wrapped
}

// Position returns that of a value of s, with nothing around it.
func (s *Schema) Position() Position {
	s.rootPlaceMade.Do(func() { s.rootPlace, _ = s.table.placeOf([]*Schema{s}, nil) })
	return Position{Place: s.rootPlace, IsSecret: s.rootPlace.isSecret}
}

// Below moves to a member or an item.
func (p Position) Below(step tree.Step) Position {
	next, isNamed := p.next(step)
	p.mayBeSecret = p.mayBeSecret || p.holdsSecret && !isNamed && !next.holdsSecret
	if !isNamed && step.Index < 0 && !p.IsSecret { // a missing brace can put a secret into any object
		p.IsSecret = p.table.secretKeys.Resemble(step.Key)
	}
	p.Place, p.IsSecret = next, p.IsSecret || next.isSecret
	return p
}

// Hides reports whether a value of the given type may not be shown. A scalar where an object with a secret belongs
// may be that object, inside a string.
func (p Position) Hides(types tree.Types) bool {
	return p.IsSecret || p.mayBeSecret || p.holdsSecret && types&(tree.String|tree.Number) != 0
}

// Describe says in a few words what may stand here, or "" when that is not plain.
func (p Position) Describe() string {
	if p.IsSecret {
		return p.Types.String()
	}
	return (&Fault{Types: p.Types, Values: p.Values}).Allowed()
}

// Position returns that of the node n.
func (c *Call) Position(n int32) Position {
	if n == 0 {
		root := c.Root.Position()
		root.IsSecret = root.IsSecret || c.IsPart && c.Root.HasSecrets()
		return root
	}
	if c.positions == nil {
		c.positions = make([]Position, len(c.Nodes))
	}
	if c.positions[n].Place == nil {
		c.positions[n] = c.Position(c.Parent(n)).Below(c.Step(n))
	}
	return c.positions[n]
}

// PositionOf returns the position of a faulty value, or of a missing key.
func (c *Call) PositionOf(f *Fault) Position {
	if f.Missing {
		return c.Position(f.Node).Below(tree.KeyStep(f.Key))
	}
	return c.Position(f.Node)
}

// Hides reports whether the value n may not be shown.
func (c *Call) Hides(n int32) bool { return c.Root.HasSecrets() && c.Position(n).Hides(c.Types(n)) }

// MayHoldSecret reports whether n may not be shown with all that is within it.
func (c *Call) MayHoldSecret(n int32) bool {
	return c.Root.HasSecrets() && c.Position(n).Hides(tree.AnyType)
}

// HidesKey reports whether the key of the member n is part of a secret, as those of a map are.
func (c *Call) HidesKey(n int32) bool {
	if !c.Root.HasSecrets() || !c.Is(c.Parent(n), tree.Object) {
		return false
	}
	object := c.Position(c.Parent(n))
	return (object.IsSecret || object.mayBeSecret) && len(object.Keys) == 0
}

// Echo shows a value in a hint.
func (c *Call) Echo(n int32) string {
	switch count := int(c.Nodes[n].Count); {
	case c.Is(n, tree.Array):
		return "an array of " + spell.Counted(count, "item")
	case c.Is(n, tree.Object):
		return "an object with " + spell.Counted(count, "key")
	case !c.Is(n, tree.Null) && c.Hides(n):
		return Redacted
	case c.Is(n, tree.String) && c.IsUnfinished(n):
		return spell.Excerpt(c.Text(n) + "…")
	case c.Is(n, tree.String):
		return spell.Excerpt(c.Text(n))
	case c.Is(n, tree.Number) && c.IsUnfinished(n):
		return "…"
	}
	return spell.Shorten(c.Literal(n), spell.MaxEcho)
}

// redacting returns the printer that leaves out the values for which isSecret is true.
func redacting(isSecret func(n int32) bool) tree.Printer {
	return tree.Printer{Instead: func(n int32) string {
		if isSecret(n) {
			return `"` + Redacted + `"`
		}
		return ""
	}}
}

// findSecrets returns the test for the values of a valid call that a schema which applies to them marks as secret.
func (c *Call) findSecrets() func(int32) bool {
	secrets := make([]bool, len(c.Nodes))
	if c.Root.HasSecrets() {
		(&checker{call: c, secrets: secrets}).goValue(0, c.Root, false)
	}
	return func(n int32) bool { return secrets[n] }
}

// Shown returns a valid call as it will run, for the person who approves it: with its defaults, and without its secrets.
func (c *Call) Shown() string {
	p := redacting(c.findSecrets())
	p.After = func(object int32) string {
		var members []byte
		c.eachAbsent(object, func(field *property) {
			if !field.isImplied || c.Member(object, field.key) < 0 {
				place, _ := c.Position(object).next(tree.KeyStep(field.key))
				members = append(place.appendRedacted(append(jsonstr.AppendQuoted(members, field.key), ':'), field.absent), ',')
			}
		})
		return string(members)
	}
	return mem.AsString(p.Append(nil, c.Tree, 0))
}

// appendRedacted appends a value that stands at p, less what any branch marks as secret. It makes no guess.
func (p *Place) appendRedacted(dst []byte, t *tree.Tree) []byte {
	places := make([]*Place, len(t.Nodes))
	return redacting(func(n int32) bool {
		if places[n] = p; n > 0 {
			places[n], _ = places[t.Parent(n)].next(t.Step(n))
		}
		return places[n].isSecret
	}).Append(dst, t, 0)
}
