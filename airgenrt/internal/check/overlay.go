package check

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// An Overlay is a restriction as a tree, with a node for each token of its pointers. It reads the text of a call, so
// that a valid call needs no parsing. A nil Overlay restricts nothing.
type Overlay struct {
	token string
	below []*Overlay

	isLimited, isHidden, isRequired bool
	values, literals                []string        // the strings allowed, and the same as JSON
	allowed                         map[string]bool // nil when they are few

	// doubtful are the keys that some struct here gives a default which is not allowed.
	doubtful []string
	hasAny   bool // "*" is below
	isRaw    bool // the handler gets raw JSON here, whose keys encoding/json matches in any case
}

// NewOverlay returns the overlay of a complete restriction on the tool whose schema is root.
func NewOverlay(r *Restriction, root *Schema) *Overlay {
	o := &Overlay{}
	for _, pointer := range mem.SortedKeys(r.Values) {
		at, values := o.add(pointer), r.Values[pointer]
		at.isLimited, at.values, at.literals = true, values, jsonstr.QuoteEach(values)
		if len(values) > tree.FewEnoughToPair {
			at.allowed = map[string]bool{}
			for _, value := range values {
				at.allowed[value] = true
			}
		}
	}
	for _, pointer := range r.Hide {
		o.add(pointer).isHidden = true
	}
	for _, pointer := range r.Require {
		o.add(pointer).isRequired = true
	}
	o.findDoubtful(root)
	return o
}

// A FieldOverlay is the part of an overlay that is about one field of the arguments.
type FieldOverlay struct {
	*Overlay
	Index    int
	IsNeeded bool     // a call that lacks it, or has null, may be refused
	Strings  []string // if not nil, a string passes when it is one of these
}

// Fields splits o by the first few fields of root, in their order. It returns nil if o is about other keys too.
func (o *Overlay) Fields(root *Schema, few int) (fields []FieldOverlay) {
	for i, property := range root.properties[:min(len(root.properties), few)] {
		if at := slices.IndexFunc(o.below, func(next *Overlay) bool { return next.token == property.key }); at >= 0 {
			field := FieldOverlay{Overlay: o.below[at], Index: i, IsNeeded: o.below[at].isRequired || slices.Contains(o.doubtful, property.key)}
			if !field.isHidden && !slices.ContainsFunc(field.below, func(next *Overlay) bool { return next.isRequired }) {
				field.Strings = field.values
			}
			fields = append(fields, field)
		}
	}
	if o.hasAny || len(fields) < len(o.below) {
		return nil
	}
	return fields
}

func (o *Overlay) add(pointer string) *Overlay {
	for _, token := range tree.PointerTokens(pointer) {
		i := slices.IndexFunc(o.below, func(next *Overlay) bool { return next.token == token })
		if i < 0 {
			i, o.below, o.hasAny = len(o.below), append(o.below, &Overlay{token: token}), o.hasAny || token == "*"
		}
		o = o.below[i]
	}
	return o
}

// findDoubtful takes in the defaults of s, a Go type that may stand at o, and whether it is raw JSON.
func (o *Overlay) findDoubtful(s *Schema) {
	if s.types&(tree.Object|tree.Array) != 0 && s.allOf == nil && s.anyOf == nil && s.properties == nil && s.items == nil && s.additionalProperties == nil {
		o.markRaw()
	}
	for _, inner := range distinct(slices.Concat(s.allOf, s.anyOf)) {
		o.findDoubtful(inner)
	}
	for _, next := range o.below {
		for _, other := range appendPresent(nil, s.items, s.additionalProperties) {
			next.findDoubtful(other)
		}
		for i := range s.properties {
			if field := &s.properties[i]; tree.KeyStep(field.key).Matches(next.token) {
				next.findDoubtful(field.schema)
				if next.barsDefault(field) && !slices.Contains(o.doubtful, field.key) {
					o.doubtful = append(o.doubtful, field.key)
				}
			}
		}
	}
}

func (o *Overlay) markRaw() {
	o.isRaw = true
	for _, next := range o.below {
		next.markRaw()
	}
}

func (o *Overlay) barsDefault(field *property) (bars bool) {
	if field.absent != nil {
		o.walk(field.absent.Src, 0, func(b breach) { bars = bars || b.code == "enum" })
	}
	return bars
}

// A breach is what an overlay has against the value at an offset.
type breach struct {
	code string
	at   int
	key  string // that the object lacks, or has only as null
}

// doubtful is the code of a key that the object must have if its struct gives it a default that is not allowed.
const doubtful = "doubtful"

// SurelyAdmits reports whether o has nothing against the value at i of a JSON text. When in doubt it says false.
func (o *Overlay) SurelyAdmits(text string, i int) bool {
	ok := true
	o.walk(text, i, func(breach) { ok = false })
	return ok
}

// walk reports the breaches in the value at i of a JSON text. Null is left to the schema, unless the list is empty.
func (o *Overlay) walk(text string, i int, report func(breach)) {
	first := text[i]
	switch {
	case o.isHidden:
		report(breach{code: UnknownKey, at: i})
	case !o.isLimited, first == 'n' && len(o.values) > 0, first == '[' && o.limitsItems():
	case first != '"' || !o.allows(text, i):
		report(breach{code: "enum", at: i})
	}
	if o.below == nil {
		return
	}
	var given keyBits // in o.below, and then in o.doubtful
	if first == '{' || first == '[' {
		o.walkWithin(text, i, &given, report)
	}
	for j, next := range o.below {
		switch {
		case !next.isRequired || given.has(j):
		case first == '{':
			report(breach{"required", i, next.token})
		default:
			report(breach{code: "type", at: i})
		}
	}
	for j, key := range o.doubtful {
		if first == '{' && !given.has(len(o.below)+j) {
			report(breach{doubtful, i, key})
		}
	}
}

func (o *Overlay) walkWithin(text string, i int, given *keyBits, report func(breach)) {
	isObject, left := text[i] == '{', len(o.below)
	step := tree.Step{Index: -1}
	for i = tree.SkipSpace(text, i+1); text[i] != '}' && text[i] != ']'; i = tree.NextAfterValue(text, i) {
		if isObject {
			step.Key, i = tree.WordAt(text, i)
			i = tree.SkipSpace(text, tree.SkipColon(text, i))
		} else {
			step.Index++
		}
		for j, next := range o.below {
			if !step.Matches(next.token) {
				if o.isRaw && isObject && strings.EqualFold(step.Key, next.token) {
					report(breach{code: UnknownKey, at: i})
				}
				continue
			}
			if left--; text[i] != 'n' {
				given.add(j)
				if k := slices.Index(o.doubtful, step.Key); k >= 0 {
					given.add(len(o.below) + k)
				}
			}
			if text[i] != 'n' || !next.isRequired {
				next.walk(text, i, report)
			}
		}
		if left == 0 && !o.hasAny && !o.isRaw {
			return
		}
	}
}

func (o *Overlay) allows(text string, i int) bool {
	word, _ := tree.WordAt(text, i)
	return o.allowsString(word)
}

func (o *Overlay) allowsString(s string) bool {
	if o.allowed != nil {
		return o.allowed[s]
	}
	return slices.Contains(o.values, s)
}

func (o *Overlay) limitsItems() bool {
	return slices.ContainsFunc(o.below, func(next *Overlay) bool { return next.token == "*" && next.isLimited })
}

// inspect reports the faults of a call, or those of a prefix that are there to stay.
func (o *Overlay) inspect(c *Call, report func(Fault)) {
	if o == nil {
		return
	}
	o.walk(c.Src, int(c.Nodes[0].Start), func(b breach) {
		n := c.StartingAt(b.at)
		switch f := (Fault{Code: b.code, Node: n}); {
		case b.code == UnknownKey:
			report(f)
		case c.IsUnseen(n):
		case b.code == "enum":
			if o.Narrow(c, &f); !c.IsUnfinished(n) || !c.MayBecome(n, f.Values) {
				report(Fault{Code: b.code, Node: n})
			}
		case b.code == "type":
			report(Fault{Code: b.code, Node: n, Types: tree.Object})
		case c.IsUnfinished(n):
		case b.code == "required" || o.holdsBarredDefault(c, n, b.key):
			report(Fault{Code: "required", Node: n, Missing: true, Key: b.key})
		}
	})
}

func (o *Overlay) holdsBarredDefault(c *Call, object int32, key string) (holds bool) {
	c.eachAbsent(object, func(field *property) {
		holds = holds || field.key == key && slices.ContainsFunc(step(o.at(c, object), tree.KeyStep(key)), func(at *Overlay) bool { return at.barsDefault(field) })
	})
	return holds
}

// at returns the nodes of o whose pointers name the value n.
func (o *Overlay) at(c *Call, n int32) []*Overlay {
	switch {
	case o == nil:
		return nil
	case n == 0:
		return []*Overlay{o}
	}
	return step(o.at(c, c.Parent(n)), c.Step(n))
}

func step(from []*Overlay, s tree.Step) (to []*Overlay) {
	for _, o := range from {
		for _, next := range o.below {
			if s.Matches(next.token) {
				to = append(to, next)
			}
		}
	}
	return to
}

// Hidden returns the keys that are hidden in an object.
func (o *Overlay) Hidden(c *Call, object int32) (keys []string) {
	for _, at := range o.at(c, object) {
		for _, next := range at.below {
			if next.isHidden {
				keys = append(keys, next.token)
			}
		}
	}
	return keys
}

// Narrow makes a fault name only the values that are allowed.
func (o *Overlay) Narrow(c *Call, f *Fault) {
	all := o.at(c, f.Node)
	if f.Missing {
		all = step(all, tree.KeyStep(f.Key))
	}
	for _, at := range all {
		if !at.isLimited {
			continue
		}
		if f.IsRestricted {
			f.Values = mem.Except(f.Values, func(value string) bool { return !at.allowsString(tree.TextOf(value)) })
		} else {
			f.Values = at.literals
		}
		f.Others, f.IsRestricted = 0, true
	}
}

// MayBeQuotedIn reports whether words from the schema could name a hidden key, or a string that is not allowed.
func (o *Overlay) MayBeQuotedIn(words string) bool {
	return o.isLimited && strings.Contains(words, `"`) || o.isHidden && strings.Contains(words, o.token) ||
		slices.ContainsFunc(o.below, func(next *Overlay) bool { return next.MayBeQuotedIn(words) })
}
