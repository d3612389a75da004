package airgenrt

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/spell"
)

// wrapperKeys are the keys under which models put all their arguments by mistake.
var wrapperKeys = []string{"arguments", "args", "parameters", "params", "properties", "input", "kwargs"}

// allowed says what the rule admits.
func (f *fault) allowed() string {
	var choices string
	values := distinct(f.values)
	switch {
	case f.code == unknownKey:
		return "left out"
	case len(f.choices) > 0:
		choices = list(f.choices, excerpt)
	case len(values) > 0:
		choices = abridge(values)
	case f.types != 0:
		return f.types.String()
	default:
		return f.want
	}
	if len(f.choices)+len(values) == 1 {
		return choices
	}
	return "one of " + choices
}

func distinct(texts []string) []string {
	seen := map[string]bool{}
	return except(texts, func(text string) bool {
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}

// strings returns the strings among the allowed values.
func (f *fault) strings() []string {
	choices := slices.Clip(f.choices)
	for _, text := range distinct(f.values) {
		if text[0] == '"' {
			choices = append(choices, textOf(text))
		}
	}
	return choices
}

// hint explains to the model a fault at p.
func (r *reading) hint(t *tree, f *fault, p path) string {
	var what string
	switch {
	case f.missing:
		what = missingHint(t, f)
	case f.code == unknownKey:
		what = r.unknownKeyHint(t, f)
	case f.code == "duplicateKey":
		what = "this key appears more than once; send it once"
	case f.code == "type":
		what = typeHint(t, f)
	case f.code == "enum" || f.code == "const":
		what = enumHint(t, f)
	case f.code == "propertyNames" && t.hidesKey(f.node):
		what = "expected " + f.want
	case f.format != nil && t.is(f.node, String) && !t.hides(f.node):
		what = "expected " + f.want + ", got " + t.echo(f.node) + strayCharacter(f.format, t.text(f.node))
	case strings.HasPrefix(f.code, "max") && f.got != "" && t.isUnfinished(f.node):
		what = "expected " + f.want + ", got " + f.got + " so far"
	case f.got != "":
		what = "expected " + f.want + ", got " + f.got
	default:
		what = "expected " + f.want + ", got " + t.echo(f.node)
	}
	if parent := t.nodes[f.node].parent; t.is(f.node, Null) && t.is(parent, Object) && f.code != unknownKey &&
		t.position(parent).isOptional(t.key(f.node)) {
		what = continued(what, "; it is optional, so leave it out rather than send null")
	}
	return p.place() + ": " + what
}

func missingHint(t *tree, f *fault) string {
	what := "required but missing; add it"
	if f.code == "dependentRequired" {
		what = "required together with " + spellKey(f.got) + " but missing; add it"
	}
	allowed := f.allowed()
	if allowed == "" && !f.isRestricted {
		allowed = t.position(f.node).below(keyStep(f.key)).describe()
	}
	if allowed != "" {
		what += " (" + allowed + ")"
	}
	return what
}

func (r *reading) unknownKeyHint(t *tree, f *fault) string {
	parent := t.nodes[f.node].parent
	key, keys, object := t.key(f.node), f.choices, t.position(parent)
	if keys == nil {
		keys = object.keys
	}
	keys = r.restriction.shown(t, parent, keys)
	if slices.Contains(keys, key) {
		what := "not allowed beside the other arguments as they are; remove it, or complete the alternative that it belongs to"
		if allowed := t.position(f.node).describe(); allowed != "" && r.restriction == nil {
			what += " (where it takes " + allowed + ")"
		}
		return what
	}
	what := "unknown argument; remove it."
	if wraps(t, f.node, keys) {
		what = "unknown argument; do not wrap the arguments in it, but send its contents at the top level."
	} else if meant, ok := spell.Meant(key, keys); ok {
		what = "unknown argument; did you mean " + excerpt(meant) + "?"
	}
	var allowed []string
	if len(keys) > 0 {
		allowed = append(allowed, list(keys, spellKey))
	}
	var patterns []string
	for _, p := range object.keyPatterns {
		patterns = append(patterns, p.Source)
	}
	if patterns != nil {
		allowed = append(allowed, "keys that match "+abridge(patterns))
	}
	if allowed == nil {
		return what
	}
	return what + " Allowed: " + strings.Join(allowed, ", and ")
}

// wraps reports whether the member n holds the arguments that belong around it.
func wraps(t *tree, n int32, keys []string) bool {
	if t.nodes[n].parent != 0 || !slices.Contains(wrapperKeys, t.key(n)) {
		return false
	}
	if t.is(n, String) {
		if t, _ = parse(t.text(n)); t == nil {
			return false
		}
		n = 0
	}
	if t.is(n, Object) {
		for member := t.firstChild(n); member >= 0; member = t.nextSibling(member) {
			if _, isMeant := spell.Meant(t.key(member), keys); isMeant {
				return true
			}
		}
	}
	return false
}

func typeHint(t *tree, f *fault) string {
	what := "expected " + f.types.String()
	if len(f.choices) > 0 {
		what += " (" + f.allowed() + ")"
	}
	what += ", got " + t.echoTyped(f.node)
	switch {
	case t.is(f.node, f.types&Integer) && jsonnum.IsWhole(t.literal(f.node)):
		what += "; write it without a fraction or an exponent"
	case t.is(f.node, String) && opensContainer(t.text(f.node), f.types):
		what += "; send the JSON itself, not inside a string"
	}
	return what
}

//go:noinline
func opensContainer(text string, types Types) bool {
	return types&(Array|Object)&typesStarting(mem.ByteAt(text, skipSpace(text, 0))) != 0
}

func enumHint(t *tree, f *fault) string {
	what := t.echo(f.node) + " is not allowed."
	if allowed := f.allowed(); allowed != "" && !t.position(f.node).secret {
		what += " Use " + allowed
	}
	if f.others != 0 {
		what = continued(what, ", or else "+f.others.String())
	}
	if t.is(f.node, String) && !t.hides(f.node) {
		if meant, ok := spell.Meant(t.text(f.node), f.strings()); ok {
			what = continued(what, "; did you mean "+excerpt(meant)+"?")
		}
	}
	return what
}

// continued adds a clause to a sentence that may have had its full stop.
//
//go:noinline
func continued(sentence, clause string) string { return strings.TrimSuffix(sentence, ".") + clause }

// withTry ends a hint with the value to send, when that is short enough to show.
func withTry(hint, try string) string {
	const maxShown = 200
	if try == "" || printable(try, maxShown) != try {
		return hint
	}
	if !strings.HasSuffix(hint, "?") {
		hint = continued(hint, ".")
	}
	return hint + " Try: " + try
}
