package diff

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/goname"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A rename joins the findings that one new name causes: the old name is gone, the new one is there, required differs,
// a Go name has moved. Each stays in the report and they share an id, so a wrong guess at a rename hides nothing.
type rename struct{ _ byte } // not empty, so that each has its own address

// shareID gives the parts of a rename one id, if more than one of them needs consent. That id is made of their own,
// which stay valid, and does not depend on -fail-on.
func shareID(parts []*finding, accepted map[string]bool) {
	id := digest(append([]string{"rename"}, sortedSet(lists.Map(parts, func(f *finding) string { return f.ID }))...)...)[:idLength]
	isShown := len(lists.Filter(parts, (*finding).needsConsent)) > 1
	for _, f := range parts {
		f.Accepted = f.Accepted || accepted[id]
		if isShown {
			f.ID = id
		}
	}
}

// pairUp returns the old name of each new one, where no other name on either side has the same mark. It tries each
// kind of mark in turn. An empty mark matches nothing.
func pairUp(gone, added map[string][2]string) map[string]string {
	pairs, taken := map[string]string{}, map[string]bool{}
	for kind := range 2 {
		olds, news := map[string][]string{}, map[string][]string{}
		for name, marks := range gone {
			if !taken[name] {
				olds[marks[kind]] = append(olds[marks[kind]], name)
			}
		}
		for name, marks := range added {
			if _, paired := pairs[name]; !paired {
				news[marks[kind]] = append(news[marks[kind]], name)
			}
		}
		for mark, names := range news {
			if mark != "" && len(names) == 1 && len(olds[mark]) == 1 {
				pairs[names[0]], taken[olds[mark][0]] = olds[mark][0], true
			}
		}
	}
	return pairs
}

// renamedTools pairs an added tool with a removed one that has its Go name, or its description and schema.
func renamedTools(pairs map[string][2]*schema.Tool, was, is *goNames) map[string]string {
	marks := func(tool *schema.Tool, names *goNames) (marks [2]string) {
		if shaped := names.tools[tool.Name]; shaped != nil {
			marks[0] = shaped.Name
		}
		if tool.Description != "" {
			marks[1] = digest(tool.Description, toolFingerprint(tool))
		}
		return marks
	}
	gone, added := map[string][2]string{}, map[string][2]string{}
	for name, pair := range pairs {
		if pair[1] == nil {
			gone[name] = marks(pair[0], was)
		} else if pair[0] == nil {
			added[name] = marks(pair[1], is)
		}
	}
	return pairUp(gone, added)
}

// joinToolRename joins the findings of a removed and an added tool, and returns those that the latter keeps.
func joinToolRename(before, after *schema.Tool, gone, added []*finding) []*finding {
	if len(compareText(before, after, nil)) == 0 {
		added = lists.Filter(added, func(f *finding) bool { return !f.isText })
	}
	r := new(rename)
	for _, f := range lists.Filter(slices.Concat(gone, added), func(f *finding) bool { return !f.isText }) {
		f.rename = r
	}
	gone[0].addenda = []string{"in favour of " + clipped(quote(after.Name))}
	added[0].addenda = []string{"in place of " + clipped(quote(before.Name))}
	return added
}

// keyChanges are the keys that one variant of an object has lost and gained.
type keyChanges struct {
	gone, added map[string][2]string // their marks, for pairUp
	found       map[string]*finding
	required    []*finding
}

// noteKey records a key that only one side allows. A property is renamed if it keeps its Go name, or its schema
// and description.
func (w *walker) noteKey(keys *keyChanges, at child, was, is valueSet, found []*finding) {
	if at.IsItem || at.isClass || len(found) != 1 || isForbidden(was) == isForbidden(is) {
		return
	}
	if keys.found == nil {
		keys.gone, keys.added, keys.found = map[string][2]string{}, map[string][2]string{}, map[string]*finding{}
	}
	side, values := keys.added, is
	if isForbidden(is) {
		side, values = keys.gone, was
	}
	side[at.Key], keys.found[at.Key] = [2]string{goname.Camel(at.Key), w.wording.valueSet(values)}, found[0]
}

// joinRenames makes a rename of each pair of keys. One finding tells of all the required keys, so if nothing but
// renames has changed those, they are a single rename.
func (keys *keyChanges) joinRenames(before, after *variant) {
	pairs := pairUp(keys.gone, keys.added)
	if len(pairs) == 0 {
		return
	}
	required := after.required()
	asBefore := sortedSet(lists.Map(required, func(key string) string {
		if old, isRenamed := pairs[key]; isRenamed {
			return old
		}
		return key
	}))
	var ofRequired *rename
	if len(keys.required) == 1 && slices.Equal(asBefore, before.required()) {
		ofRequired = new(rename)
		keys.required[0].rename = ofRequired
	}
	for is, was := range pairs {
		r := new(rename)
		if ofRequired != nil && has(required, is) {
			r = ofRequired
		}
		added := keys.found[is]
		keys.found[was].rename, added.rename = r, r
		added.addenda = append(added.addenda, "in place of "+clipped(quote(was)))
		added.words = append(added.words, is) // its id covers the key
	}
}

// joinMovedNames adds to the rename of a property the Go names that have moved to it.
func joinMovedNames(found []*finding) {
	byPath := map[string]*rename{}
	for _, f := range found {
		if f.rename != nil && len(f.addenda) > 0 {
			byPath[f.Path] = f.rename
		}
	}
	for _, f := range found {
		if f.isMove && f.Path != "" {
			f.rename = byPath[f.Path]
		}
	}
}
