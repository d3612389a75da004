package flow

import (
	"path"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/lists"
)

const climbing = `(^|[/\\])\.\.([/\\]|$)`

var slash = constantString("/")

func pathStubs() map[string]stub {
	return map[string]stub{
		"path{,/filepath}.Join":                 func(c *external) *value { return clean(joined(withoutEmpty(c.load(c.args[0])), slash)) },
		"path{,/filepath}.Clean":                func(c *external) *value { return clean(c.args[0]) },
		"path/filepath.{Abs,EvalSymlinks}":      func(c *external) *value { return tuple(resolved(c.args[0]), unknown) },
		"path/filepath.{To,From}Slash":          func(c *external) *value { return c.args[0] },
		"os.ExpandEnv os/exec.LookPath":         func(c *external) *value { return c.passing(c.args[0]) },
		"path{,/filepath}.Base":                 func(c *external) *value { return baseName(c.args[0]) },
		"path{,/filepath}.Dir":                  func(c *external) *value { return folderOf(c.args[0]) },
		"path{,/filepath}.Split":                func(c *external) *value { return tuple(folderOf(c.args[0]), baseName(c.args[0])) },
		"path{,/filepath}.Ext":                  extension,
		"path/filepath.Rel":                     relativePath,
		"path/filepath.IsLocal io/fs.ValidPath": func(c *external) *value { return boolean(deciding(local(c.args[0]), nil)) },
		"path/filepath.Localize": func(c *external) *value {
			return tuple(c.args[0].given(local(c.args[0])), unknown.withTruth(deciding(nil, local(c.args[0]))))
		},
		"path{,/filepath}.IsAbs": func(c *external) *value {
			return boolean(deciding(ofWholeArgument(c.args[0], matching(absolute)), ofWholeArgument(c.args[0], avoiding(absolute))))
		},
		"github.com/cyphar/filepath-securejoin.SecureJoin": func(c *external) *value {
			return tuple(concat(c.args[0], slash, marked(c.args[1], Confined)), unknown)
		},
	}
}

// absolute also takes in what starts at a home folder, which no function of Go's expands.
const absolute = `^(~[^/\\]*|[A-Za-z]:)?[/\\]`

func withoutEmpty(contents *value) *value {
	return listOf(lists.Map(contents.listForms(), func(l list) list {
		return slices.DeleteFunc(slices.Clone(l), func(it item) bool { return it.value.isZero() })
	})...)
}

// clean is Clean. Below the root there is nowhere to climb to, which is the point of Clean("/" + name).
func clean(v *value) *value {
	return v.mapTexts(func(t text) text {
		if t.isConstant() {
			return textOf(path.Clean(t.String()))
		}
		before, _, _ := strings.Cut(t.String(), Unknown)
		rooted := before != "" && strings.Trim(before, "/") == ""
		return lists.Map(t, func(p piece) piece {
			if rooted {
				p = p.changed(cut("Clean at the root", climbing, "").applying(func(s string) string { return path.Clean("/" + s)[1:] }), avoiding(climbing))
			}
			return p.seenAs(cleaned)
		})
	})
}

// resolved is Abs. A relative constant gets the working directory in front.
func resolved(v *value) *value {
	return clean(v).mapTexts(func(t text) text {
		if len(t) == 0 || !strings.HasPrefix(t.String(), "/") && t[0].constant != Unknown {
			return slices.Concat(text{unknownPiece, constantPiece("/")}, t)
		}
		return t
	})
}

func baseName(v *value) *value {
	change := cut("Base", `[/\\]`, `(?:^|[/\\])`).applying(path.Base)
	return v.mapTexts(func(t text) text {
		t = slices.Clone(t)
		for i, p := range slices.Backward(t) {
			if p.isHole() {
				h := *p.changed(change, lacking(charsOf(`/\`)).and(having(BaseName))).hole
				h.view &= folded
				t[i] = h.piece()
			} else if at := strings.LastIndexByte(p.constant, '/'); at >= 0 {
				return slices.Concat(textOf(p.constant[at+1:]), t[i+1:])
			}
		}
		return t
	})
}

// folderOf is Dir. The folder of a hole has the dangers of the hole.
func folderOf(v *value) *value {
	return v.mapTexts(func(t text) text {
		for i, p := range slices.Backward(t) {
			if p.isHole() {
				return append(slices.Clone(t[:i]), p.changed(cut("Dir", `[]`, `^`), matching(`[/\\]`)))
			} else if at := strings.LastIndexByte(p.constant, '/'); at >= 0 {
				return slices.Concat(t[:i], textOf(p.constant[:at]))
			}
		}
		return text{unknownPiece}
	})
}

func extension(c *external) *value {
	change := cut("Ext", "", `\.`).applying(func(s string) string { return strings.TrimPrefix(path.Ext(s), ".") })
	if ext := eachAlone(c.args[0], change, lacking(charsOf(`./\`))); ext.tainted {
		return concat(constantString("."), ext).withTruth(undecided)
	}
	return unknown
}

func relativePath(c *external) *value {
	if c.args[0].tainted { // it says nothing about where the two are
		return tuple(eachAlone(c.args[1], unchanged, unchecked), unknown)
	}
	var forms []text
	for _, p := range c.reach(c.args[1]).holes {
		forms = append(forms, text{p.seenAs(relative | cleaned)})
	}
	return tuple(stringOf(forms...), unknown)
}

// local is the fact that a path stays below the folder that it starts in.
func local(v *value) facts {
	return v.eachHole(func(t text, i int) facts {
		switch h := t[i].hole; {
		case h.view&relative != 0:
			return learn(h.subject, having(Confined))
		case i == 0:
			return learn(h.subject, avoiding(climbing).and(avoiding(absolute)))
		case h.view&cleaned == 0 || strings.Trim(t[:i].String(), "./") == "":
			return learn(h.subject, avoiding(climbing))
		}
		return nil
	})
}
