package airgenrt

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/spell"
)

// A place is what a tool's schemas say of one position in a call, over all their branches. The generator has merged
// them, so the runtime only looks things up. A place words hints, marks secrets and says what a Guard's options may
// drop. It never decides a verdict.
type place struct {
	types      Types
	values     []string // listed by enum or const, as JSON; without types, nothing else is allowed
	otherTypes Types    // of the branches that list no values

	keys             []string // that some branch declares
	members          map[string]*place
	required         []string // whichever branch applies
	requiredByBranch []string
	keyPatterns      []*Pattern
	otherMember      *place

	prefixItems []*place
	otherItem   *place

	not         string     // the schema that is ruled out, as JSON
	notRequired []string   // its keys, if it only requires some
	oneOf       [][]string // the required keys of each branch

	isSecret, holdsSecret bool
	isOpaque              bool // too much applies here to merge
}

var nowhere = &place{}

// A placeReader reads an outline: a schema with one object for each place, and no keyword that branches.
type placeReader struct {
	tree     *tree
	patterns []*Pattern
	read     map[int32]*place
}

// readOutline returns the position of the root.
func readOutline(outline string, patterns []*Pattern) position {
	t, broken := parseToDepth(outline, Unbounded)
	if broken != nil {
		return position{place: nowhere}
	}
	r := placeReader{t, patterns, map[int32]*place{}}
	root := position{place: r.place(0), secretKeys: new([]string)}
	for _, p := range r.read {
		for key, member := range p.members {
			if member.isSecret && !slices.Contains(*root.secretKeys, key) {
				*root.secretKeys = append(*root.secretKeys, key)
			}
		}
	}
	root.secret = root.isSecret
	return root
}

func (r placeReader) place(n int32) *place {
	if ref := r.tree.member(n, "$ref"); ref >= 0 {
		return r.place(r.tree.referent(ref))
	}
	if r.read[n] == nil {
		r.read[n] = &place{}
		for keyword := r.tree.firstChild(n); keyword >= 0; keyword = r.tree.nextSibling(keyword) {
			r.keyword(r.read[n], keyword)
		}
	}
	return r.read[n]
}

func (r placeReader) keyword(p *place, n int32) {
	switch r.tree.key(n) {
	case "type":
		p.types = r.tree.typesNamed(n)
	case "otherTypes":
		p.otherTypes = r.tree.typesNamed(n)
	case "const":
		p.values = []string{r.tree.literal(n)}
	case "enum":
		p.values = r.tree.each(n, r.tree.literal)
	case "properties":
		p.keys, p.members = r.tree.each(n, r.tree.key), map[string]*place{}
		for property := r.tree.firstChild(n); property >= 0; property = r.tree.nextSibling(property) {
			p.members[r.tree.key(property)] = r.place(property)
		}
	case "required":
		p.required = r.tree.each(n, r.tree.text)
	case "requiredByBranch":
		p.requiredByBranch = r.tree.each(n, r.tree.text)
	case "patternProperties":
		p.keyPatterns = except(r.patterns, func(pattern *Pattern) bool { return r.tree.member(n, pattern.Source) < 0 })
	case "additionalProperties":
		if r.tree.literal(n) != "false" {
			p.otherMember = r.place(n)
		}
	case "prefixItems":
		for item := r.tree.firstChild(n); item >= 0; item = r.tree.nextSibling(item) {
			p.prefixItems = append(p.prefixItems, r.place(item))
		}
	case "items":
		p.otherItem = r.place(n)
	case "not":
		p.not = r.tree.literal(n)
		if r.tree.nodes[n].count == 1 {
			p.notRequired = r.tree.each(r.tree.member(n, "required"), r.tree.text)
		}
	case "oneOf":
		for branch := r.tree.firstChild(n); branch >= 0; branch = r.tree.nextSibling(branch) {
			p.oneOf = append(p.oneOf, r.tree.each(branch, r.tree.text))
		}
	case "writeOnly":
		p.isSecret = r.tree.literal(n) == "true"
	case "holdsSecret":
		p.holdsSecret = r.tree.literal(n) == "true"
	case "opaque":
		p.isOpaque = r.tree.literal(n) == "true"
	}
}

// each returns a text for each item or member of n.
func (t *tree) each(n int32, text func(int32) string) (texts []string) {
	for child := t.firstChild(n); child >= 0; child = t.nextSibling(child) {
		texts = append(texts, text(child))
	}
	return texts
}

// referent returns the schema that a $ref stands for, in a schema that airgen wrote.
func (t *tree) referent(ref int32) int32 {
	if name, ok := strings.CutPrefix(t.text(ref), "#/$defs/"); ok {
		return t.member(t.member(0, "$defs"), name)
	}
	return 0
}

// typesNamed reads the keyword type.
func (t *tree) typesNamed(keyword int32) (types Types) {
	for i, name := range typeNames {
		if strings.Contains(t.literal(keyword), name) {
			types |= 1 << i
		}
	}
	return types
}

// declares reports whether some branch knows key, by name or by a pattern.
//
//go:noinline
func (p *place) declares(key string) bool {
	return p.isOpaque || p.members[key] != nil || slices.ContainsFunc(p.keyPatterns, func(pattern *Pattern) bool { return pattern.Match(key) })
}

// mayLack reports whether key is a property that some branch does not require.
//
//go:noinline
func (p *place) mayLack(key string) bool {
	return p.members[key] != nil && !slices.Contains(p.required, key)
}

// isOptional reports whether key is a property that no branch requires.
func (p *place) isOptional(key string) bool {
	return p.mayLack(key) && !slices.Contains(p.requiredByBranch, key)
}

// describe says in a few words what may stand at the place, or "" when that is not plain.
//
//go:noinline
func (p *place) describe() string { return (&fault{types: p.types, values: p.values}).allowed() }

// A position is a place as one path reaches it.
type position struct {
	*place
	secretKeys  *[]string // of all the tool's secrets
	secret      bool      // the value here, or one around it, is a secret or has the key of one
	mayBeSecret bool      // it stands under an undeclared key where a secret belongs, so it may be one that is misspelt or wrapped
}

// below moves to a member or an item.
func (p position) below(s step) position {
	next, isNamed := p.otherMember, false
	switch {
	case s.index >= len(p.prefixItems):
		next = p.otherItem
	case s.index >= 0:
		next, isNamed = p.prefixItems[s.index], true
	case p.members[s.key] != nil:
		next, isNamed = p.members[s.key], true
	}
	if next == nil {
		next = nowhere
	}
	p.mayBeSecret = p.mayBeSecret || p.holdsSecret && !isNamed && !next.holdsSecret
	if !isNamed && s.index < 0 && !p.secret && p.secretKeys != nil { // a missing brace can put a secret into any object
		p.secret = slices.ContainsFunc(*p.secretKeys, func(key string) bool {
			_, isMeant := spell.Meant(s.key, []string{key})
			return isMeant
		})
	}
	p.place, p.secret = next, p.secret || next.isSecret
	return p
}

// at follows a path.
//
//go:noinline
func (p position) at(steps path) position {
	for _, s := range steps {
		p = p.below(s)
	}
	return p
}

// position returns that of a node in a call.
func (t *tree) position(n int32) position {
	if n == 0 {
		if t.root.place == nil {
			return position{place: nowhere}
		}
		return t.root
	}
	if t.positions == nil {
		t.positions = make([]position, len(t.nodes))
	}
	if t.positions[n].place == nil {
		t.positions[n] = t.position(t.nodes[n].parent).below(t.step(n))
	}
	return t.positions[n]
}
