package explain

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/check"
	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
	"github.com/airgen/airgen/airgenrt/spell"
)

// wrapperKeys are the keys under which models put all their arguments by mistake.
var wrapperKeys = []string{"arguments", "args", "parameters", "params", "properties", "input", "kwargs"}

// hint explains a fault.
func (r *Reading) hint(c *check.Call, f check.Fault) string {
	if c.Root.HasSecrets() && c.PositionOf(&f).IsSecret { // the one value that a secret may have is that secret
		f.Values = nil
	}
	var what string
	switch {
	case r.Role == Result && f.Missing:
		return "the output schema requires it, but it is not set"
	case r.Role == Result && f.Code == check.UnknownKey:
		return "the output schema has no such key here"
	case f.Missing:
		return missingHint(c, &f)
	case f.Code == check.UnknownKey:
		return r.unknownKeyHint(c, &f)
	case f.Code == "duplicateKey":
		what = "this key appears more than once; send it once"
	case f.Code == "type":
		what = r.typeHint(c, &f)
	case f.Code == "enum" || f.Code == "const":
		what = enumHint(c, &f)
	case f.Code == "propertyNames" && c.HidesKey(f.Node):
		what = "expected " + f.Want
	case f.Format != nil && c.Is(f.Node, tree.String) && !c.Hides(f.Node):
		what = "expected " + f.Want + ", got " + c.Echo(f.Node) + strayCharacter(f.Format, c.Text(f.Node))
	case strings.HasPrefix(f.Code, "max") && f.Got != "" && c.IsUnfinished(f.Node):
		what = "expected " + f.Want + ", got " + f.Got + " so far"
	case f.Got != "":
		what = "expected " + f.Want + ", got " + f.Got
	default:
		what = "expected " + f.Want + ", got " + c.Echo(f.Node)
	}
	if parent := c.Parent(f.Node); c.Is(parent, tree.Object) && r.Role != Result && f.Code != "duplicateKey" && f.Code != "propertyNames" &&
		(c.Is(f.Node, tree.Null) || isShownText(c, f.Node) && saysNothing(c.Text(f.Node))) && c.Position(parent).IsOptional(c.Key(f.Node)) {
		what = continued(what, "; it is optional, so leave it out rather than send "+c.Echo(f.Node))
	}
	return what
}

// isShownText reports whether n is a whole string, of whose content a hint may speak.
func isShownText(c *check.Call, n int32) bool {
	return c.Is(n, tree.String) && !c.IsUnfinished(n) && !c.Hides(n)
}

func missingHint(c *check.Call, f *check.Fault) string {
	what := "required but missing; add it"
	if f.Code == "dependentRequired" {
		what = "required together with " + spell.Key(f.Got) + " but missing; add it"
	}
	if f.BarsDefault {
		what = "required here, where its default is not allowed; add it"
	}
	allowed := f.Allowed()
	if allowed == "" && !f.IsRestricted {
		allowed = c.PositionOf(f).Describe()
	}
	if allowed != "" {
		what += " (" + allowed + ")"
	}
	return what
}

func (r *Reading) unknownKeyHint(c *check.Call, f *check.Fault) string {
	parent := c.Parent(f.Node)
	key, keys, object := c.Key(f.Node), f.Keys(), c.Position(parent)
	if f.Of == nil {
		keys = object.Keys
	}
	keys = r.shown(c, parent, keys)
	if slices.Contains(keys, key) {
		what := "not allowed beside the other " + r.Role.says("arguments", "keys") + " as they are; remove it, or complete the alternative that it belongs to"
		if allowed := c.Position(f.Node).Describe(); allowed != "" && r.Restriction == nil {
			what += " (where it takes " + allowed + ")"
		}
		return what
	}
	unknown := r.Role.says("unknown argument", "unknown key")
	what := unknown + "; remove it."
	if names := spell.NewNames(keys); wraps(c, f.Node, names) {
		what = unknown + "; do not wrap the " + r.Role.says("arguments", "answer") + " in it, but send its contents at the top level."
	} else if advice := keyAdvice(key, object, names); advice != "" {
		what = unknown + "; " + advice
	}
	var allowed []string
	if len(keys) > 0 {
		allowed = append(allowed, spell.List(keys, spell.Key))
	}
	var patterns []string
	for _, p := range object.KeyPatterns {
		patterns = append(patterns, p.Source)
	}
	if patterns != nil {
		allowed = append(allowed, "keys that match "+spell.Abridge(patterns))
	}
	if allowed == nil {
		return what
	}
	return what + " Allowed: " + strings.Join(allowed, ", and ")
}

// keyAdvice says which of an object's keys an unknown one stands for, or is "".
func keyAdvice(key string, object check.Position, names spell.Names) string {
	meant, ok := names.Meant(key)
	if held := names.Within(key); !ok && held != nil {
		meant, ok = held[0], true
	}
	if !ok {
		return ""
	}
	if (strings.HasPrefix(key, meant+".") || strings.HasPrefix(key, meant+"[")) && object.Below(tree.KeyStep(meant)).Types&(tree.Object|tree.Array) != 0 {
		return "a key is no path, so nest this value inside " + spell.Excerpt(meant) + "."
	}
	if other, ok := names.Without([]string{meant}).Meant(key); ok && len(other) == len(key) && len(meant) == len(key) && !strings.EqualFold(key, meant) {
		return "did you mean " + spell.Excerpt(meant) + " or " + spell.Excerpt(other) + "?" // as pointC is as near to pointA as to pointB
	}
	return "did you mean " + spell.Excerpt(meant) + "?"
}

// wraps reports whether the member n holds the arguments that belong around it.
func wraps(c *check.Call, n int32, keys spell.Names) bool {
	if c.Parent(n) != 0 || !slices.Contains(wrapperKeys, c.Key(n)) {
		return false
	}
	t := c.Tree
	if t.Is(n, tree.String) {
		if t = literalIn(t.Text(n)); t == nil {
			return false
		}
		n = 0
	}
	for member := t.FirstChild(n); member >= 0 && t.Is(n, tree.Object); member = t.NextSibling(member) {
		if _, isMeant := keys.Meant(t.Key(member)); isMeant {
			return true
		}
	}
	return false
}

// echoTyped shows a value with its type spelled out.
func echoTyped(c *check.Call, n int32) string {
	if c.Is(n, tree.Null|tree.Array|tree.Object) {
		return c.Echo(n)
	}
	return c.Types(n).String() + " " + c.Echo(n)
}

func (r *Reading) typeHint(c *check.Call, f *check.Fault) string {
	what := "expected " + f.Types.String()
	if len(f.Values) > 0 {
		what += " (" + f.Allowed() + ")"
	}
	what += ", got " + echoTyped(c, f.Node)
	switch {
	case r.Role == Result:
	case c.Is(f.Node, f.Types&tree.Integer) && jsonnum.IsWhole(c.Literal(f.Node)):
		what += "; write it without a fraction or an exponent"
	case c.Is(f.Node, tree.String) && opensContainer(c.Text(f.Node), f.Types):
		what += "; send the JSON itself, not inside a string"
		if isShownText(c, f.Node) && literalIn(c.Text(f.Node)) == nil {
			what += ", with every value written out"
		}
	case !isShownText(c, f.Node) || saysNothing(c.Text(f.Node)) || f.Types&tree.String != 0 || respelling(c, f) != "":
	case f.Types&tree.Array != 0:
		what += "; put the items in square brackets, each as a value of its own"
	case f.Types&(tree.Integer|tree.Number) != 0 && len(f.Values) == 0:
		what += "; write the number itself, with no unit, name or formula"
	}
	return what
}

//go:noinline
func opensContainer(text string, types tree.Types) bool {
	return types&(tree.Array|tree.Object)&tree.TypesStarting(mem.ByteAt(text, tree.SkipSpace(text, 0))) != 0
}

func enumHint(c *check.Call, f *check.Fault) string {
	what := c.Echo(f.Node) + " is not allowed."
	if allowed := f.Allowed(); allowed != "" && len(f.Values) > 0 {
		what += " Use " + allowed
	}
	if f.Others != 0 {
		what = continued(what, ", or else "+f.Others.String())
	}
	if c.Is(f.Node, tree.String) && !c.Hides(f.Node) {
		if meant, ok := spell.Meant(c.Text(f.Node), f.Strings()); ok {
			what = continued(what, "; did you mean "+spell.Excerpt(meant)+"?")
		} else if text := c.Text(f.Node); strings.ContainsAny(text, ",|") && len(text) <= spell.MaxWord && len(spell.NewNames(f.Strings()).Within(text)) > 1 {
			what = continued(what, "; it takes one of them, not several")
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
	if try == "" || spell.Printable(try, maxShown) != try {
		return hint
	}
	if !strings.HasSuffix(hint, "?") {
		hint = continued(hint, ".")
	}
	return hint + " Try: " + try
}
