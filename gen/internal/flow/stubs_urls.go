package flow

import (
	"go/types"
	"slices"
	"strings"
)

// A url.URL holds the text that it was parsed from, and each field holds its part of that.
func urlStubs() map[string]stub {
	return map[string]stub{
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
