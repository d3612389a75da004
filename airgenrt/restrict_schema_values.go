package airgenrt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
)

// A showRule is one pointer of a restriction, from the place that a walk has reached.
type showRule struct {
	steps  []string
	values []string
	hide   bool
}

type showRules []showRule

// below returns the rules for one member or item.
func (rules showRules) below(step string) showRules {
	var rest showRules
	for _, rule := range rules {
		if len(rule.steps) > 0 && (rule.steps[0] == step || rule.steps[0] == "*") {
			rest = append(rest, showRule{rule.steps[1:], rule.values, rule.hide})
		}
	}
	return rest
}

func (rules showRules) hiddenKeys() []string {
	var keys []string
	for _, rule := range rules {
		if rule.hide && len(rule.steps) == 1 {
			keys = append(keys, rule.steps[0])
		}
	}
	return keys
}

func (rules showRules) hides(key string) bool { return slices.Contains(rules.hiddenKeys(), key) }

// withDependents also hides the keys that cannot be sent without a hidden one.
func (rules showRules) withDependents(dependentRequired rawObject) showRules {
	for _, m := range dependentRequired {
		if !rules.hides(m.key) && slices.ContainsFunc(rawStrings(m.value), rules.hides) {
			return append(slices.Clip(rules), showRule{steps: []string{m.key}, hide: true}).withDependents(dependentRequired)
		}
	}
	return rules
}

// allowed returns the strings that every rule for this place allows.
func (rules showRules) allowed() (values []string, limited bool) {
	for _, rule := range rules {
		if len(rule.steps) > 0 || rule.hide {
			continue
		}
		var common []string
		for _, value := range rule.values {
			if (!limited || slices.Contains(values, value)) && !slices.Contains(common, value) {
				common = append(common, value)
			}
		}
		values, limited = common, true
	}
	return values, limited
}

// judge reports whether a JSON value holds a string that is not allowed, and whether it holds a hidden property.
func (rules showRules) judge(value string) (refused, hidden bool) {
	if len(rules) == 0 {
		return false, false
	}
	if allowed, limited := rules.allowed(); limited && value[0] == '"' {
		return !slices.Contains(allowed, textOf(value)), false
	}
	children := rawMembers(value)
	for i, item := range rawItems(value) {
		children = append(children, rawMember{strconv.Itoa(i), item})
	}
	for _, child := range children {
		childRefused, childHidden := rules.below(child.key).judge(child.value)
		refused, hidden = refused || childRefused, hidden || childHidden || rules.hides(child.key)
	}
	return refused, hidden
}

// noStringSchema admits nothing. Strict modes take neither "not" nor an empty enum, but all take a pattern.
const (
	noStringPattern = `"^[^\\s\\S]$"`
	noStringSchema  = `{"type":"string","pattern":` + noStringPattern + `}`
)

// withoutRefusedValues takes what the rules do not allow out of the keywords that hold values.
func withoutRefusedValues(s rawObject, rules showRules, out *narrowed) rawObject {
	keep := func(_ int, value string) string {
		if refused, hidden := rules.judge(value); refused || hidden {
			return ""
		}
		return value
	}
	if fallback := s.get("default"); fallback != "" {
		if refused, hidden := rules.judge(fallback); refused || hidden {
			s, out.lostDefault = s.without("default"), out.lostDefault || refused
		}
	}
	if example := s.get("example"); example != "" && keep(0, example) == "" {
		s = s.without("example")
	}
	if s = s.mapItems("examples", keep); s.get("examples") == "[]" {
		s = s.without("examples")
	}
	s = s.mapItems("enum", keep)
	if only := s.get("const"); s.get("enum") == "[]" || only != "" && keep(0, only) == "" {
		return admittingNothing(s, out)
	}
	return s
}

func admittingNothing(s rawObject, out *narrowed) rawObject {
	out.impossible = true
	return s.without("enum", "const").with("type", `"string"`).with("pattern", noStringPattern)
}

// withEnum lists the allowed strings in a schema that admits any string.
func withEnum(s rawObject, allowed []string, role schemaRole, out *narrowed) rawObject {
	if s.get("enum")+s.get("const") != "" || out.impossible {
		return s
	}
	values := make([]string, len(allowed))
	for i, value := range allowed {
		values[i] = jsonstr.Quote(value)
	}
	if s.get("type") == "" {
		if role != describesPlace || s.get("$ref")+s.get("allOf")+s.get("anyOf")+s.get("oneOf") != "" {
			return s // another schema of this place says that it is a string, and gets the list
		}
		return s.with("enum", rawArray(append(values, "null")))
	}
	if !s.hasType("string") {
		return s
	}
	others := s.mapItems("type", dropping(`"string"`))
	types := rawItems(others.get("type"))
	if len(types) == 1 {
		others = others.with("type", types[0])
	}
	switch {
	case len(types) == 0 && len(values) == 0:
		return admittingNothing(s, out)
	case len(types) == 0:
		return s.with("enum", rawArray(values))
	case len(values) == 0:
		return others.without(stringKeywords...)
	}
	// Anthropic's strict mode refuses an enum beside a list of types, so each side becomes a branch.
	text := rawObject{{"type", `"string"`}, {"enum", rawArray(values)}}
	var outer, rest rawObject
	for _, m := range others {
		switch {
		case isAnnotation(m.key) || m.key == "$ref":
			outer = append(outer, m)
		case slices.Contains(stringKeywords, m.key):
			text = append(text, m)
		default:
			rest = append(rest, m)
		}
	}
	return outer.with("anyOf", rawArray([]string{text.String(), rest.String()}))
}

var stringKeywords = []string{"minLength", "maxLength", "pattern", "format"}

func isAnnotation(keyword string) bool {
	switch keyword {
	case "title", "description", "default", "example", "examples", "deprecated", "readOnly", "writeOnly", "$comment":
		return true
	}
	return strings.HasPrefix(keyword, "x-")
}

func (s rawObject) onlyAnnotates() bool {
	return !slices.ContainsFunc(s, func(m rawMember) bool { return !isAnnotation(m.key) })
}

func (s rawObject) hasType(name string) bool { return strings.Contains(s.get("type"), `"`+name+`"`) }

// admitsNull recognizes the ways in which a strict form adds null to a schema.
func admitsNull(schema string) bool {
	s := rawMembers(schema)
	return s.hasType("null") || slices.ContainsFunc(rawItems(s.get("anyOf")), admitsNull)
}

// withoutNull undoes that, unless nothing else is left.
func withoutNull(schema string) string {
	s := rawMembers(schema)
	s = s.mapItems("type", dropping(`"null"`)).mapItems("enum", dropping("null")).mapItems("anyOf", dropping(`{"type":"null"}`))
	if s.get("enum") == "[]" || s.get("anyOf") == "[]" || s.get("type") == "[]" {
		return schema
	}
	if types := rawItems(s.get("type")); len(types) == 1 {
		s = s.with("type", types[0])
	}
	return s.String()
}

// splitNotes separates a description, given as JSON, from the keywords that a provider does not take and that airgen
// has put at its end, as in "Page size. (maximum: 50, default: 10)".
func splitNotes(description string) (prose string, notes rawObject) {
	if !strings.HasSuffix(description, `)"`) {
		return "", nil
	}
	text := textOf(description)
	for i := range len(text) {
		if text[i] == '(' && (i == 0 || text[i-1] == ' ') {
			if notes = parseNotes(text[i+1 : len(text)-1]); notes != nil {
				return strings.TrimSuffix(text[:i], " "), notes
			}
		}
	}
	return "", nil
}

// parseNotes returns nil unless all of text has the form `key: JSON, key: JSON`.
func parseNotes(text string) (notes rawObject) {
	for {
		key, rest, found := strings.Cut(text, ": ")
		p := parser{tree: &tree{src: rest}, maxDepth: maxSchemaDepth}
		if !found || !isPlainKey(key) || p.value(node{parent: -1}, 0) != nil {
			return nil
		}
		notes = append(notes, rawMember{key, rest[:p.pos]})
		if p.pos == len(rest) {
			return notes
		}
		if text, found = strings.CutPrefix(rest[p.pos:], ", "); !found {
			return nil
		}
	}
}

// joinNotes is the reverse of splitNotes.
func joinNotes(s rawObject, prose string, notes rawObject) rawObject {
	var texts []string
	for _, m := range notes {
		texts = append(texts, m.key+": "+m.value)
	}
	if texts != nil {
		prose = strings.TrimPrefix(prose+" ("+strings.Join(texts, ", ")+")", " ")
	}
	if prose == "" {
		return s.without("description")
	}
	return s.with("description", jsonstr.Quote(prose))
}
