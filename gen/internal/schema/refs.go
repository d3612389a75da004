package schema

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
)

// readRefs reads the three kinds of reference. A dynamic one points to its static target until specialise runs.
func (r *reader) readRefs() {
	for _, key := range []string{"$ref", "$dynamicRef", "$recursiveRef"} {
		ref := r.getKind(key, jsonval.String)
		if ref == nil {
			continue
		}
		target, err := r.follow(r.current.resource, ref.Text)
		if err != nil {
			r.diags.Errorf(ref.Pos, "%s %q: %v", key, ref.Text, err)
			continue
		}
		_, anchor := splitFragment(ref.Text)
		if key == "$recursiveRef" {
			anchor = recursiveAnchor
		}
		if key != "$ref" && target.resource.dynamic[anchor] == target {
			r.dynamicRefs[r.node] = append(r.dynamicRefs[r.node], dynamicRef{len(r.node.Refs), anchor})
			r.dynamicAnchors[anchor] = true
		}
		r.node.Refs = append(r.node.Refs, r.nodeAt(target))
	}
}

// follow finds the subschema that ref names, as read from inside a resource.
func (c *compiler) follow(from *resource, ref string) (*subschema, error) {
	relative, fragment := splitFragment(ref)
	target, err := c.resourceAt(from, relative)
	switch {
	case err != nil:
		return nil, err
	case fragment == "":
		return target.root, nil
	case fragment[0] == '/':
		return c.followPointer(target.root, lists.Map(strings.Split(fragment[1:], "/"), unescapeToken.Replace))
	case target.ambiguous[fragment]:
		return nil, errors.New("two different schemas have this anchor; rename one")
	case target.anchors[fragment] == nil:
		return nil, fmt.Errorf(`no schema has the anchor %q; add it with $anchor, or start a JSON Pointer with "#/"`, fragment)
	}
	return target.anchors[fragment], nil
}

func (c *compiler) resourceAt(from *resource, relative string) (*resource, error) {
	if relative == "" {
		return from, nil
	}
	address, err := joinURL(from.url, relative)
	if err != nil {
		return nil, errors.New("this is not a URL")
	}
	if known := c.resources[address]; known != nil {
		if known.ambiguous[""] {
			return nil, errors.New("two different schemas have this id; rename one")
		}
		return known, nil
	}
	v, ok := metaschema(address)
	if !ok {
		if v, err = c.resolve(address); err != nil {
			return nil, explainUnreachable(from, relative, address, err)
		}
	}
	return c.indexDocument(address, v, true).resource, nil
}

var unescapeToken = strings.NewReplacer("~1", "/", "~0", "~")

// followPointer may end inside an unknown keyword, which the index has not visited.
func (c *compiler) followPointer(root *subschema, tokens []string) (*subschema, error) {
	from, v, pointer := root, root.value, root.pointer
	var rest []string // the tokens since the last known subschema
	for i, token := range tokens {
		pointer += "/" + jsonval.EscapePointer(token)
		if known := from.document.subschemas[pointer]; known != nil {
			from, v, rest = known, known.value, nil
			continue
		}
		next := step(v, token)
		if next == nil {
			// Emitters leave the slashes in a name unescaped, as in "Page[example.com/app.Item]".
			if name := strings.Join(tokens[i:], "/"); !c.opts.Spec && v.Get(name) != nil {
				return c.below(from, v.Get(name), append(rest, name)...), nil
			}
			return nil, explainMissing(root, v, tokens, i)
		}
		v, rest = next, append(rest, token)
	}
	return c.below(from, v, rest...), nil
}

// step returns the member or item of v that a token of a JSON Pointer names, or nil.
func step(v *jsonval.Value, token string) *jsonval.Value {
	if i, err := strconv.Atoi(token); err == nil && strconv.Itoa(i) == token && 0 <= i && i < len(v.Items) {
		return v.Items[i]
	}
	return v.Get(token)
}

// splitFragment cuts a reference at "#" and decodes the fragment. A stray "%" stands for itself.
func splitFragment(ref string) (relative, fragment string) {
	relative, fragment, _ = strings.Cut(ref, "#")
	if plain, err := url.PathUnescape(fragment); err == nil {
		fragment = plain
	}
	return relative, fragment
}

func joinURL(base, relative string) (string, error) {
	u, err := url.Parse(base)
	if err == nil {
		u, err = u.Parse(relative)
	}
	if err != nil {
		return "", err
	}
	return u.String(), nil
}
