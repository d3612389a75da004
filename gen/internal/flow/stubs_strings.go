package flow

import (
	"encoding/base64"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const spaces = " \t\n\v\f\r"

func stringStubs() map[string]stub {
	return map[string]stub{
		"strings.{Clone,ToValidUTF8,Repeat,NewReader} bytes.NewBuffer{,String} io.NopCloser": func(c *external) *value {
			if isText(c.signature.Results().At(0).Type()) {
				return c.args[0]
			}
			return c.allocate(nil, c.textIn(c.args[0]))
		},
		"strings.ToLower":                 func(c *external) *value { return fold(c.args[0], strings.ToLower) },
		"strings.{ToUpper,ToTitle,Title}": func(c *external) *value { return fold(c.args[0], strings.ToUpper) },
		"unicode.To{Lower,Upper,Title}":   func(c *external) *value { return eachAlone(c.args[0], unchanged, unchecked) },
		"strings.TrimSpace":               func(c *external) *value { return trim(c.args[0], spaces, true, true) },
		"strings.Trim":                    trimStub(true, true),
		"strings.TrimLeft":                trimStub(true, false),
		"strings.TrimRight":               trimStub(false, true),
		"strings.TrimPrefix":              func(c *external) *value { return trimPrefix(c.args[0], c.args[1]) },
		"strings.TrimSuffix":              func(c *external) *value { return trimSuffix(c.args[0], c.args[1]) },
		"strings.CutPrefix":               func(c *external) *value { return tuple(trimPrefix(c.args[0], c.args[1]), hasPrefix(c)) },
		"strings.CutSuffix":               func(c *external) *value { return tuple(trimSuffix(c.args[0], c.args[1]), hasSuffix(c)) },
		"strings.Cut":                     cutStub,
		"strings.Split{,N,Seq}":           func(c *external) *value { return c.split(c.args[1]) },
		"strings.Fields{,Seq}":            func(c *external) *value { return c.split(nil) },
		"github.com/{google/shlex.Split,kballard/go-shellquote.Split,mattn/go-shellwords.Parse}": func(c *external) *value {
			return tuple(c.split(nil), unknown)
		},
		"strings.Join":                func(c *external) *value { return joined(c.load(c.args[0]), c.args[1]) },
		"strings.ReplaceAll":          func(c *external) *value { return replace(c.args[0], c.args[1], c.args[2]) },
		"strings.Replace":             replaceSome,
		"strings.NewReplacer":         func(c *external) *value { return c.args[0] },
		"(*strings.Replacer).Replace": replacePairs,
		"strings.Map":                 mapChars,
		"strconv.Quote{,ToASCII}":     func(c *external) *value { return quoted(c.args[0]) },
		"al.essio.dev/pkg/shellescape.Quote{,Command} github.com/alessio/shellescape.Quote{,Command} github.com/kballard/go-shellquote.Join": func(c *external) *value {
			return marked(c.printed(c.args[0]), QuotedForShell)
		},
		"github.com/lib/pq.Quote{Identifier,Literal} (github.com/jackc/pgx.Identifier).Sanitize": func(c *external) *value {
			return marked(c.printed(c.args[0]), QuotedForSQL)
		},
		"(*github.com/jmoiron/sqlx.{DB,Tx,Conn}).Rebind github.com/jmoiron/sqlx.Rebind": func(c *external) *value { return c.args[1] },
		"github.com/jmoiron/sqlx.{In,Named}":                                            func(c *external) *value { return tuple(c.args[0], unknown, unknown) },
		"errors.New fmt.Errorf github.com/pkg/errors.{New,Errorf}":                      func(*external) *value { return unknown.withTruth(neverZero) },
		"errors.Join": func(c *external) *value {
			all := alwaysZero
			for _, err := range c.variadic(0) {
				all = truth{all.nonzero.or(err.truth.nonzero), all.zero.and(err.truth.zero)}
			}
			return unknown.withTruth(all)
		},
		"os.Exit log.{Fatal,Panic}{,f,ln} runtime.Goexit": func(c *external) *value {
			c.state = nil
			return nil
		},
	}
}

// marked returns v after an escape that makes it of that kind.
func marked(v *value, kind TermKind) *value {
	return v.mapPieces(func(p piece) piece {
		return p.changed(&Change{Name: "escape", Alters: `[]`}, unchecked).meeting(having(kind))
	})
}

func quoted(v *value) *value { return concat(constantString(`"`), v, constantString(`"`)) }

// rewritten applies a change to a hole, and its function to a constant.
func (p piece) rewritten(c *Change, check Check) piece {
	if p.isHole() || p.constant == Unknown {
		return p.changed(c, check)
	}
	if c.Apply == nil {
		return unknownPiece
	}
	changed := constantPiece(c.Apply(p.constant)[0])
	changed.isInitial, changed.each = p.isInitial, p.each
	return changed
}

func fold(v *value, change func(string) string) *value {
	return v.mapPieces(func(p piece) piece {
		if p.isHole() {
			return p.seenAs(folded)
		}
		return p.rewritten(new(Change).applying(change), unchecked)
	})
}

// atEnds applies one change to the first piece and another to the last. Either may be nil.
func atEnds(v *value, first *Change, check Check, last *Change) *value {
	return v.mapTexts(func(t text) text {
		t = slices.Clone(t)
		if len(t) > 0 && first != nil {
			t[0] = t[0].rewritten(first, check)
		}
		if len(t) > 0 && last != nil {
			t[len(t)-1] = t[len(t)-1].rewritten(last, unchecked)
		}
		return slices.DeleteFunc(t, func(p piece) bool { return p.constant == "" && !p.isInitial })
	})
}

// endCut describes a cut at the end. Of all dangers, only a final ".." can come of one.
func endCut(name string) *Change { return cut(name, `\.\.[^/]`, `^`) }

func trimStub(left, right bool) stub {
	return func(c *external) *value {
		if set, ok := c.args[1].constant(); ok {
			return trim(c.args[0], set, left, right)
		}
		return substring(c.args[0], number{}, number{}, digest(c.instr))
	}
}

func trim(v *value, set string, left, right bool) *value {
	var first, last *Change
	class := charsOf(set).Pattern()
	if left {
		first = cut("TrimLeft "+set, `^`+class, `^`+class+`*`).applying(func(s string) string { return strings.TrimLeft(s, set) })
		first.covers, first.gaps, first.end = true, set, `$`
	}
	if right {
		last = cut("TrimRight "+set, `\.\.`+class+`+$`, `^`).applying(func(s string) string { return strings.TrimRight(s, set) })
		last.covers, last.gaps, last.end = true, set, class+`*$`
	}
	return atEnds(v, first, avoiding(`^`+class), last)
}

func trimPrefix(v, prefix *value) *value {
	s, ok := prefix.constant()
	if !ok {
		return atEnds(v, cut("TrimPrefix", `[]`, ""), unchecked, nil) // the program's own folder or URL, as a rule
	}
	start := `^` + regexp.QuoteMeta(s)
	return atEnds(v, cut("TrimPrefix "+s, start, start).applying(func(in string) string { return strings.TrimPrefix(in, s) }), unchecked, nil)
}

func trimSuffix(v, suffix *value) *value {
	if s, ok := suffix.constant(); ok {
		return atEnds(v, nil, nil, endCut("TrimSuffix "+s).applying(func(in string) string { return strings.TrimSuffix(in, s) }))
	}
	return atEnds(v, nil, nil, endCut("TrimSuffix"))
}

// substring returns v[low:high]. The site keeps apart two parts of one string.
func substring(v *value, low, high number, site uint64) *value {
	if s, ok := v.constant(); ok && low.kind == exactly && high.kind == exactly && 0 <= low.n && low.n <= high.n && high.n <= int64(len(s)) {
		return constantString(s[low.n:high.n])
	}
	if !v.tainted {
		return unknown
	}
	if low == (number{exactly, 0}) {
		return v.mapPieces(func(p piece) piece { return p.changed(endCut("a slice from the start"), unchecked) }).picked(site)
	}
	return eachAlone(v, &Change{Name: "a slice", isRest: true}, unchecked).picked(site)
}

// eachAlone returns a string that may be any one hole of v, after a change.
func eachAlone(v *value, c *Change, check Check) *value {
	var forms []text
	for _, t := range v.texts {
		for _, p := range t {
			if p.isHole() {
				forms = append(forms, text{p.changed(c, check)})
			}
		}
	}
	return stringOf(forms...)
}

func anyChar(v *value, pick uint64) *value {
	return eachAlone(v, &Change{Name: "a character", Deletes: true, covers: true, isChar: true}, unchecked).picked(pick).withTruth(undecided)
}

func firstChar(v *value) *value {
	change := &Change{Name: "the first character", Start: `^`, covers: true, isChar: true, onlyFirst: true}
	return v.mapTexts(func(t text) text {
		if len(t) == 0 || !t[0].isHole() {
			return text{unknownPiece}
		}
		return text{t[0].changed(change, unchecked)}
	}).withTruth(undecided)
}

func decoderStubs() map[string]stub {
	decoder := func(arg int, change *Change) stub {
		change.Decodes = true
		return func(c *external) *value { return c.passing(eachAlone(c.args[arg], change, unchecked)) }
	}
	unescape := &Change{Name: "Unescape", Alters: `%`, Undo: func(s string) string { return strings.ReplaceAll(url.PathEscape(s), ".", "%2E") }}
	fromBase64 := &Change{Name: "base64", Undo: func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }}
	return map[string]stub{
		"net/url.{Query,Path}Unescape": decoder(0, unescape.applying(func(s string) string {
			decoded, _ := url.PathUnescape(s)
			return decoded
		})),
		"(*encoding/base64.Encoding).DecodeString": decoder(1, fromBase64.applying(func(s string) string {
			decoded, _ := base64.StdEncoding.DecodeString(s)
			return string(decoded)
		})),
		"strconv.Unquote html.UnescapeString": decoder(0, &Change{Name: "Unquote", Alters: `[\\&]`}),
		"encoding/json.Unmarshal": func(c *external) *value {
			c.fill([]*value{c.anyHoleOf(&Change{Name: "Unmarshal", Decodes: true}, c.args[0]), c.args[1]})
			return nil
		},
	}
}
