package flow

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/lists"
)

// printedForms has the syntax of some types that are parsed from text.
var printedForms = map[string]string{
	"net.IP": ipSyntax, "net/netip.Addr": zonedSyntax, "net/netip.AddrPort": `^\[?[\da-fA-F:]`, "net/netip.Prefix": `^[\da-fA-F:][\da-fA-F:.]*/\d+$`,
	"github.com/google/uuid.UUID": uuidSyntax, "time.Time": `^\d[\dTZ:.+-]*$`,
}

const (
	ipSyntax    = `^(\d{1,3}(\.\d{1,3}){3}|[\da-fA-F]*:[\da-fA-F:.]*)$`
	zonedSyntax = `^(\d{1,3}(\.\d{1,3}){3}$|[\da-fA-F]*:[\da-fA-F:.]*(%|$))` // a zone may hold anything
	uuidSyntax  = `^(urn:uuid:)?[\da-fA-F][\da-fA-F-]*$`
)

func predicateStubs() map[string]stub {
	table := map[string]stub{
		"strings.HasPrefix path/filepath.HasPrefix": hasPrefix,
		"strings.HasSuffix":                         hasSuffix,
		"strings.Contains{,Rune}":                   contains,
		"strings.ContainsAny":                       containsAny,
		"strings.ContainsFunc":                      containsFunc,
		"strings.{Index,LastIndex}{,Byte,Rune}":     indexStub(contains, -1),
		"strings.{Index,LastIndex}Any":              indexStub(containsAny, -1),
		"strings.{Index,LastIndex}Func":             indexStub(containsFunc, -1),
		"strings.Count":                             indexStub(contains, 0),
		"strings.EqualFold": func(c *external) *value {
			return boolean(equal(fold(c.args[0], strings.ToLower), fold(c.args[1], strings.ToLower)))
		},
		"bytes.Equal": func(c *external) *value { return boolean(equal(c.args[0], c.args[1])) },

		"strconv.{Atoi,ParseInt}":      parser(0, `^[-+]?\d+$`),
		"strconv.ParseUint":            parser(0, `^\d+$`),
		"strconv.ParseFloat":           parser(0, `^[-+]?[\d.]+([eE][-+]?\d+)?$`),
		"strconv.ParseBool":            parser(0, `^([01tTfF]|[tT]rue|TRUE|false|False|FALSE)$`),
		"time.ParseDuration":           parser(0, `^[-+]?\d[\w.µ]*$`),
		"time.Parse{,InLocation}":      parser(1, `^\w[\w :.,+-]*$`),
		"encoding/hex.DecodeString":    parser(0, `^[\da-fA-F]*$`),
		"github.com/google/uuid.Parse": parser(0, uuidSyntax),
		"net/netip.ParseAddr":          parser(0, zonedSyntax),
		"net.ParseIP": func(c *external) *value {
			return c.args[0].withTruth(deciding(ofWholeArgument(c.args[0], matching(ipSyntax)), nil))
		},
	}
	for name, test := range map[string]func(rune) bool{
		"Letter": unicode.IsLetter, "Digit": unicode.IsDigit, "Number": unicode.IsNumber, "Space": unicode.IsSpace, "Lower": unicode.IsLower,
		"Upper": unicode.IsUpper, "Control": unicode.IsControl, "Punct": unicode.IsPunct, "Print": unicode.IsPrint, "Symbol": unicode.IsSymbol,
	} {
		table["unicode.Is"+name] = func(c *external) *value { return charTest(c.args[0], test) }
	}
	return table
}

// ofWholeArgument is the fact that v meets check, where v is an argument and nothing more.
func ofWholeArgument(v *value, check Check) facts {
	return v.eachHole(func(t text, _ int) facts {
		if !t.isLoneHole() || t[0].hole.view&hostOnly != 0 {
			return nil
		}
		return learn(t[0].hole.subject, check)
	})
}

// parser is the stub of a function that returns an error unless an argument has some syntax.
func parser(arg int, syntax string) stub {
	return func(c *external) *value {
		return tuple(unknown, unknown.withTruth(deciding(nil, ofWholeArgument(c.args[arg], matching(syntax)))))
	}
}

// indexStub is the stub of a function that returns its least value where a test fails.
func indexStub(test stub, least int64) stub {
	return func(c *external) *value { return value{number: number{atLeast, least}, truth: test(c).truth}.sealed() }
}

// search returns the result of looking for constants in v, with an anchor before or after them.
// applies says whether a failed search tells about the hole at t[i].
func search(v, sought *value, before, after string, applies func(t text, i int) bool) truth {
	found := v.eachHole(func(t text, _ int) facts {
		words, ok := sought.constants()
		if !ok || !t.isLoneHole() || t[0].hole.view&^folded != 0 {
			return nil
		}
		patterns := lists.Map(words, func(word string) string { return before + t[0].hole.literal(word) + after })
		return learn(t[0].hole.subject, matching(strings.Join(patterns, `|`)))
	})
	missing := v.eachHole(func(t text, i int) (known facts) {
		for _, word := range sought.excludable() {
			if h := t[i].hole; applies(t, i) && h.view&hostOnly == 0 {
				known = known.and(learn(h.subject, h.without(word, before, after, i == 0)))
			}
		}
		return known
	})
	return deciding(found, missing)
}

// without returns what holds of h when a word is not found in its text.
func (h *hole) without(word, before, after string, first bool) Check {
	switch climbs := after == "" && (word == ".." || word == "../"); {
	case h.view&relative != 0 && climbs:
		return having(Confined)
	case h.view&relative != 0, h.view&cleaned != 0 && !first && strings.ContainsAny(word, "./"):
		return unchecked // Clean has used up the dots
	case h.view&cleaned != 0 && climbs:
		return avoiding(climbing) // Clean leaves them nowhere but in front
	}
	return avoiding(before + h.literal(word) + after)
}

func contains(c *external) *value {
	v, sought := c.args[0], c.args[1].asChar()
	if set, ok := v.constant(); ok && isCharValue(sought) {
		return charTest(sought, func(r rune) bool { return strings.ContainsRune(set, r) })
	}
	return boolean(search(v, sought, "", "", func(text, int) bool { return true }))
}

func isCharValue(v *value) bool {
	return slices.ContainsFunc(v.texts, func(t text) bool { return t.isLoneHole() && t[0].hole.subject.isChar() })
}

func containsAny(c *external) *value {
	set, ok := c.args[1].constant()
	if !ok {
		return unknown
	}
	return boolean(deciding(nil, c.args[0].eachHole(func(t text, i int) facts {
		if t[i].hole.view&(relative|hostOnly) != 0 {
			return nil
		}
		return learn(t[i].hole.subject, lacking(charsOf(set)))
	})))
}

func containsFunc(c *external) *value {
	pick := digest(c.instr)
	return c.someItem(c.args[1], anyChar(c.args[0], pick), pick)
}

// someItem returns whether a function holds for some item. When it does not, it has failed for all.
func (c *external) someItem(test, item *value, pick uint64) *value {
	if len(test.funcs) != 1 || test.open || item == nil {
		return unknown
	}
	result := orUnknown(c.maybeCall(test.funcs[0], item)).truth
	none := result.zero.facts.forAll(pick)
	if !item.tainted {
		none = result.zero.facts
	}
	return boolean(deciding(result.nonzero.facts, none))
}

func hasPrefix(c *external) *value {
	v, prefix := c.args[0], c.args[1]
	result := search(v, prefix, `^`, "", func(_ text, i int) bool { return i == 0 })
	if prefix.tainted {
		return boolean(result)
	}
	_, isConstant := prefix.constants()
	return boolean(result.and(deciding(v.eachHole(func(t text, i int) facts {
		switch h := t[i].hole; {
		case h.view&(hostOnly|relative) != 0:
		case h.view&cleaned != 0:
			return learn(h.subject, confinedTo(prefix))
		case i == 0 && !isConstant:
			s := strings.Join(lists.Map(prefix.forms(), text.String), "")
			if _, ended := Authority(s); !ended || s[0] == '/' && !strings.HasSuffix(s, "/") {
				return learn(h.subject, having(Prefixed).and(having(OpenEnded)))
			}
			return learn(h.subject, having(Prefixed))
		}
		return nil
	}), nil)))
}

// confinedTo returns what holds of a hole in a clean path with that prefix. "/srv/data" is also a prefix of "/srv/data2".
func confinedTo(prefix *value) (check Check) {
	// Code that adds a slash on some paths does so where one is missing.
	addsSlash := slices.ContainsFunc(prefix.forms(), func(t text) bool { return strings.HasSuffix(t.String(), Unknown+"/") })
	for _, t := range prefix.forms() {
		folder := t.String()
		switch isUnknown := strings.HasSuffix(folder, Unknown); {
		case strings.HasSuffix(folder, "/") || isUnknown && addsSlash:
			check = check.or(having(Confined))
			continue
		case isUnknown:
			check = check.or(having(OpenEnded))
			continue
		}
		name := regexp.QuoteMeta(folder[strings.LastIndexByte(folder, '/')+1:])
		check = check.or(matching(`^\.\./` + name + `[\w-]+/\w+$`).and(having(OpenEnded)))
	}
	return check
}

func hasSuffix(c *external) *value {
	v, suffix := c.args[0], c.args[1]
	result := search(v, suffix, "", `$`, func(t text, i int) bool { return i == len(t)-1 })
	if suffix.tainted || slices.ContainsFunc(suffix.forms(), func(t text) bool { return !strings.HasPrefix(t.String(), ".") }) {
		return boolean(result)
	}
	return boolean(result.and(deciding(v.eachHole(func(t text, i int) facts {
		if t[i].hole.view&hostOnly == 0 {
			return nil
		}
		return learn(t[i].hole.subject, having(KnownHost))
	}), nil)))
}

func charAt(v *value, index ssa.Value) *value {
	if isInteger(index, 0) {
		return firstChar(v)
	}
	return anyChar(v, pickOf(index))
}
