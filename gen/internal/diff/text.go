package diff

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// compareText lists the changes to what a model reads that are not among the findings yet. Before is nil for a new
// tool. A host may show the model a definition as it is written, so any string in it counts, even in a keyword that
// airgen ignores or under a $defs entry that nothing refers to.
func compareText(before, after *schema.Tool, listed []*finding) (found []*finding) {
	known := map[string]bool{after.Name: true}
	learn := func(words []string) {
		for _, word := range words {
			known[word] = true
		}
	}
	after = after.AsWritten()
	if before != nil {
		before = before.AsWritten()
		found = slices.Concat(
			compareRemarks(position{pos: after.Pos}, before.Input, after.Input, listed),
			compareRemarks(position{pos: after.Pos, label: resultLabel, pair: resultLabel}, before.Output, after.Output, nil))
		learn(wordsOf(before))
	}
	for _, f := range slices.Concat(listed, found) {
		learn(f.words)
	}
	if fresh := lists.Filter(sortedSet(wordsOf(after)), func(word string) bool { return !known[word] }); len(fresh) > 0 {
		message := "the model reads new text: " + joined(lists.Map(fresh, quote))
		found = append(found, toolFinding(after, Same, message, "text", digest(fresh...)).aboutText())
	}
	return found
}

// A remarkKey names the remarks of one kind, such as title, on all the properties of one name.
type remarkKey struct{ property, keyword string }

// remarksOf returns the values of the keywords that only speak to a reader. The root's property name is "", and that
// of any other is quoted.
func remarksOf(root *schema.Node) (remarks map[remarkKey][]*jsonval.Value, properties map[string]*schema.Node) {
	remarks, properties = map[remarkKey][]*jsonval.Value{}, map[string]*schema.Node{}
	add := func(property string, described *schema.Node) {
		if properties[property] == nil {
			properties[property] = described
		}
		for _, n := range schema.MayDescribe(described) {
			for _, m := range lists.Filter(n.Source.Members, isRemark) {
				key := remarkKey{property, m.Key}
				remarks[key] = append(remarks[key], m.Value)
			}
		}
	}
	for n := range schema.Walk(root) {
		if n == root {
			add("", root)
		}
		for _, p := range n.Properties {
			add(quote(p.Name), p.Schema)
		}
	}
	return remarks, properties
}

func isRemark(m jsonval.Member) bool {
	return slices.Contains([]string{"title", "description", "examples", "example", "$comment", "deprecated"}, m.Key) ||
		!isVocabulary(m.Key) && !isExtension(m.Key)
}

// compareRemarks finds the remarks that were changed, moved or dropped on the properties that both schemas have.
func compareRemarks(root position, before, after *schema.Node, listed []*finding) (found []*finding) {
	was, oldProperties := remarksOf(before)
	is, newProperties := remarksOf(after)
	described := map[string]bool{} // the properties whose description is listed
	for _, f := range listed {
		described[f.describes] = described[f.describes] || f.isText && f.isDescription
	}
	keys := map[string]remarkKey{}
	for _, remarks := range []map[remarkKey][]*jsonval.Value{was, is} {
		for key := range remarks {
			keys[fmt.Sprintf("%q", key)] = key
		}
	}
	for _, id := range sortedKeys(keys) {
		key := keys[id]
		a, b := sortedSet(lists.Map(was[key], spelling)), sortedSet(lists.Map(is[key], spelling))
		if oldProperties[key.property] == nil || newProperties[key.property] == nil || slices.Equal(a, b) ||
			key.keyword == "description" && described[key.property] {
			continue
		}
		message := "the keyword " + clipped(quote(key.keyword)) + " changed"
		if key.property != "" {
			message += " on the property " + clipped(key.property)
		}
		at := root
		if n := newProperties[key.property]; isOwn(n) {
			at = at.at(n)
		}
		words := append(wordsIn(jsonval.NewArray(is[key]...)), key.keyword)
		f := at.finding(Same, message, "remark", id, digest(a...), digest(b...)).aboutText(words...)
		found = append(found, f.showing(remarkText(was[key]), remarkText(is[key])))
	}
	return found
}

func remarkText(values []*jsonval.Value) string {
	return strings.Join(sortedSet(lists.Map(values, func(v *jsonval.Value) string {
		switch {
		case v.Kind == jsonval.String:
			return v.Text
		case len(v.Items) > 0:
			return remarkText(v.Items)
		}
		return spelling(v)
	})), "\n")
}

// wordsOf returns the keys and strings of a definition, and of the schemas that it uses in other files.
func wordsOf(tool *schema.Tool) []string {
	def := tool.Definition
	c := wordCollector{seen: map[*jsonval.Value]bool{}, structural: map[string]bool{"": true}}
	c.words = []string{def.Title, def.Description}
	for _, v := range []*jsonval.Value{def.Input, def.Output, jsonval.NewObject(def.Others...)} {
		c.collect(v)
	}
	for _, root := range []*schema.Node{tool.Input, tool.Output} {
		for n := range schema.Walk(root) {
			c.collect(n.Source)
			c.noteStructure(n)
		}
	}
	return lists.Filter(c.words, func(word string) bool { return !c.structural[word] && !isVocabulary(word) })
}

func wordsIn(v *jsonval.Value) []string {
	c := wordCollector{seen: map[*jsonval.Value]bool{}}
	c.collect(v)
	return c.words
}

type wordCollector struct {
	words      []string
	seen       map[*jsonval.Value]bool
	structural map[string]bool // the words that only hold the schema together
}

func (c *wordCollector) collect(v *jsonval.Value) {
	if v == nil || c.seen[v] {
		return
	}
	c.seen[v] = true
	if v.Kind == jsonval.String {
		c.words = append(c.words, v.Text)
	}
	for _, item := range v.Items {
		c.collect(item)
	}
	for _, m := range v.Members {
		if !isExtension(m.Key) {
			c.words = append(c.words, m.Key)
			c.collect(m.Value)
		}
	}
}

// Extracting a definition is no change of text, provided that its name is too short to say much.
var (
	shortName      = regexp.MustCompile(`^\w{1,32}$`)
	plainReference = regexp.MustCompile(`^#(/(\$defs|definitions)/\w{1,32})?$`)
	metaschema     = regexp.MustCompile(`^https?://json-schema\.org/(draft-0\d|draft/20\d\d-\d\d)/schema#?$`)
)

func (c *wordCollector) noteStructure(n *schema.Node) {
	c.structural[n.Format] = true
	if shortName.MatchString(n.DefName) {
		c.structural[n.DefName] = true
	}
	for key, plain := range map[string]*regexp.Regexp{"$ref": plainReference, "$schema": metaschema} {
		if v := n.Source.Get(key); v != nil && plain.MatchString(v.Text) {
			c.structural[v.Text] = true
		}
	}
}

// isVocabulary reports whether a word is JSON Schema's or an envelope's own.
func isVocabulary(word string) bool {
	return schema.IsKeyword(word) || slices.ContainsFunc(hints, func(h hint) bool { return h.key == word }) ||
		slices.Contains(envelopeWords, word)
}

var envelopeWords = append(schema.AnyType.Names(), "integer", "nullable", "annotations", "strict")

// isExtension reports whether a key is airgen's own. None of those reaches a model.
func isExtension(key string) bool { return strings.HasPrefix(key, "x-airgen-") }
