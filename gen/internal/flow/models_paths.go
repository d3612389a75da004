package flow

import (
	"go/types"
	"path"
	"slices"
	"strings"
)

const climbing = `(^|[/\\])\.\.([/\\]|$)`

var slash = constantString("/")

func pathModels() map[string]model {
	return map[string]model{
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

// passing returns v as the first result.
func (c *external) passing(v *value) *value {
	if c.signature.Results().Len() == 1 {
		return v
	}
	return tuple(v, unknown)
}

func withoutEmpty(contents *value) *value {
	return listOf(mapped(contents.listForms(), func(l list) list {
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
		return mapped(t, func(p piece) piece {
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

// A url.URL holds the text that it was parsed from, and each field holds its part of that.
func urlModels() map[string]model {
	return map[string]model{
		"net/url.Parse{,RequestURI}": func(c *external) *value { return tuple(c.newURL(c.args[0]), unknown) },
		"net/url.{Query,Path}Escape": func(c *external) *value { return marked(c.args[0], EscapedForURL) },
		"net/url.JoinPath": func(c *external) *value {
			return tuple(concat(c.args[0], slash, joined(c.load(c.args[1]), slash)), unknown)
		},
		"net.JoinHostPort":  func(c *external) *value { return concat(c.args[0], constantString(":"), c.args[1]) },
		"net.SplitHostPort": func(c *external) *value { return tuple(c.args[0], unknown, unknown) },

		"(*net/url.URL).{String,Redacted}":        func(c *external) *value { return c.urlText(c.args[0]) },
		"(*net/url.URL).Hostname":                 func(c *external) *value { return c.urlField("Host") },
		"(*net/url.URL).{EscapedPath,RequestURI}": func(c *external) *value { return c.urlField("Path") },
		"(*net/url.URL).{Port,IsAbs}":             func(*external) *value { return nil },
		"(*net/url.URL).JoinPath": func(c *external) *value {
			return c.newURL(concat(c.urlText(c.args[0]), slash, joined(c.load(c.args[1]), slash)))
		},
		// A reference that has a host of its own replaces that of the base.
		"(*net/url.URL).Parse":            func(c *external) *value { return tuple(c.newURL(join(c.urlText(c.args[0]), c.args[1])), unknown) },
		"(*net/url.URL).ResolveReference": func(c *external) *value { return c.newURL(join(c.urlText(c.args[0]), c.urlText(c.args[1]))) },
	}
}

// urlType returns url.URL, which the function takes or returns.
func (c *external) urlType() types.Type {
	if receiver := c.signature.Recv(); receiver != nil {
		return pointee(receiver.Type())
	}
	return pointee(c.signature.Results().At(0).Type())
}

func (c *external) newURL(link *value) *value {
	u := value{texts: link.forms(), truth: undecided}
	for field := range structOf(c.urlType()).Fields() {
		switch field.Name() {
		case "Host":
			u.fields = append(u.fields, hostOf(link))
		case "Opaque", "User", "Path", "RawPath", "RawQuery", "Fragment", "RawFragment":
			u.fields = append(u.fields, join(unknown, link.mapPieces(func(p piece) piece {
				return p.changed(cut("the "+field.Name()+" of a URL", "", ""), unchecked) // the text around it says which part it is in
			})))
		default:
			u.fields = append(u.fields, unknown)
		}
	}
	return c.allocate(nil, u.sealed())
}

// hostOf returns the holes that can decide the host of a URL.
func hostOf(link *value) (host *value) {
	for _, t := range link.forms() {
		host = join(host, stringOf(text{unknownPiece}))
		for i, p := range t {
			if _, ended := Authority(t[:i].String()); p.isHole() && !ended {
				host = join(host, stringOf(text{p.seenAs(hostOnly)}))
			}
		}
	}
	return host
}

// Authority returns the part of a URL's beginning that names the host, and whether that part has ended.
func Authority(beginning string) (authority string, ended bool) {
	if scheme, rest, found := strings.Cut(beginning, "//"); found && !strings.ContainsAny(scheme, "/?#") {
		beginning = rest
	}
	if end := strings.IndexAny(beginning, "/?#"); end >= 0 {
		return beginning[:end], true
	}
	return beginning, false
}

func (c *external) urlField(name string) *value {
	return c.namedField(c.load(c.args[0]), structOf(c.urlType()), name)
}

func (f *frame) namedField(v *value, typ *types.Struct, name string) *value {
	for i := range typ.NumFields() {
		if typ.Field(i).Name() == name {
			return f.fieldOf(v, typ.Field(i), i)
		}
	}
	return unknown
}

func (c *external) urlText(pointer *value) *value { return c.linkIn(pointer, structOf(c.urlType())) }

// linkIn returns the text of a URL: what it was parsed from if that still decides the host, else what its fields make.
func (f *frame) linkIn(pointer *value, typ *types.Struct) *value {
	u := f.load(pointer)
	host := f.namedField(u, typ, "Host")
	if slices.ContainsFunc(f.reach(host).holes, func(p piece) bool { return p.hole.view&hostOnly != 0 }) {
		return stringOf(u.forms()...)
	}
	link := concat(f.namedField(u, typ, "Scheme"), constantString("://"), host, slash, stringOf(f.reach(f.namedField(u, typ, "Path")).texts...))
	return join(link, concat(unknown, constantString("/?"), f.namedField(u, typ, "RawQuery")))
}
