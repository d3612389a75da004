package source

import (
	"path"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
)

// A bundle's manifest and a catalogue of servers name tools for people, and leave their schemas out. Read as
// definitions, they would give tools that refuse every argument. One page of tools/list leaves whole tools out.

// bundleKeys mark the manifest of an MCP bundle, under its present and its earlier name.
var bundleKeys = []string{"manifest_version", "dxt_version"}

const useToolsList = `save the server's reply to tools/list and use that, or give each tool an "inputSchema"`

// skipBundled drops the tools without a schema that a manifest has added to r.onlyNamed since it had that length.
func (r *envelopeReader) skipBundled(length int) {
	bundled := r.onlyNamed[length:]
	if len(bundled) == 0 {
		return
	}
	r.diags.Warnf(bundled[0].Pos, "skipped: this is a bundle's manifest, which names tools without their schemas; %s", useToolsList)
	r.tools = slices.DeleteFunc(r.tools, func(def *Definition) bool { return slices.Contains(bundled, def) })
	r.onlyNamed = r.onlyNamed[:length]
}

// warnOfCatalogue warns when no tool of a file has a schema, unless the file is just one tool.
func (r *envelopeReader) warnOfCatalogue(root *jsonval.Value) {
	n := len(r.onlyNamed)
	if n == len(r.tools) && (n > 1 || n == 1 && isWrapper(root) && describesServer(root)) {
		r.diags.Warnf(r.onlyNamed[0].Pos, "no tool in this file has a schema, so none takes arguments; if this is a catalogue's list, %s", useToolsList)
	}
}

// describesServer reports whether a wrapper is about a package, rather than a request or a reply.
func describesServer(v *jsonval.Value) bool {
	return has(v, manifestKeys...) || has(v, "name", "image", "repository", "homepage", "server")
}

// listsArguments reports whether v is a list such as [{"name": "path", "type": "string"}].
func listsArguments(v *jsonval.Value) bool { return len(v.Items) > 0 && has(v.Items[0], "name") }

// A page is a list of tools that may be one of several answers to tools/list.
type page struct {
	url    string
	cursor *jsonval.Value // that asks for the next page, or nil on the last
}

func pageOf(url string, wrapper *jsonval.Value) page {
	for _, key := range []string{"nextCursor", "next_cursor"} {
		if text(wrapper, key) != "" {
			return page{url, wrapper.Get(key)}
		}
	}
	return page{url: url}
}

// warnOfMissingPages warns of each list that goes on, unless a list that ends is in the same folder.
func warnOfMissingPages(pages []page, diags *diag.List) {
	ended := map[string]bool{}
	for _, p := range pages {
		ended[path.Dir(p.url)] = ended[path.Dir(p.url)] || p.cursor == nil
	}
	for _, p := range pages {
		if !ended[path.Dir(p.url)] {
			diags.Warnf(p.cursor.Pos, "this is one page of a longer tools/list, so tools are missing; "+
				"ask again with this cursor, and save every page in one array or folder")
		}
	}
}
