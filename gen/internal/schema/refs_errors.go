package schema

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/spell"
)

// explainMissing says why a JSON Pointer, followed from root, finds no tokens[at] in parent.
func explainMissing(root *subschema, parent *jsonval.Value, tokens []string, at int) error {
	var keys []string
	for _, m := range parent.Members {
		keys = append(keys, m.Key)
	}
	missing := fmt.Sprintf("there is no %.80q", tokens[at])
	elsewhere := root.document.definitionNamed(tokens[len(tokens)-1])
	moved := root.document.holding(tokens)
	switch near, isNear := spell.Nearest(tokens[at], keys); {
	case isNear:
		return fmt.Errorf("%s; did you mean %q?", missing, near)
	case root.pointer != "":
		return fmt.Errorf(`%s, since "#" here is the schema on line %d, which has an $id; remove that $id, or move the target under it`,
			missing, root.value.Pos.Line)
	case elsewhere != nil:
		return fmt.Errorf("%s; did you mean %q, on line %d?", missing, "#"+elsewhere.pointer, elsewhere.value.Pos.Line)
	case moved != "":
		return fmt.Errorf("%s; if a schema was moved here without its references, write %q", missing, "#"+moved)
	case at > 0 || root.document.foreign:
		return fmt.Errorf("%s; define it or correct the reference", missing)
	case tokens[0] == "components":
		return fmt.Errorf(`%s: the target stayed behind in an OpenAPI document; copy it under "$defs", or put that file's name before the "#"`, missing)
	}
	return fmt.Errorf(`%s in this tool's schema, which is all that "#" reaches; define the target there, or write "#" if the schema itself is meant`, missing)
}

// definitionNamed returns the first definition of that name anywhere in d, or nil.
func (d *document) definitionNamed(name string) *subschema {
	for _, pointer := range slices.Sorted(maps.Keys(d.subschemas)) {
		if sub := d.subschemas[pointer]; sub.defName == name && name != "" {
			return sub
		}
	}
	return nil
}

// holding returns the first pointer to a subschema of d that ends in tokens, or "".
func (d *document) holding(tokens []string) string {
	suffix := "/" + strings.Join(lists.Map(tokens, jsonval.EscapePointer), "/")
	for _, pointer := range slices.Sorted(maps.Keys(d.subschemas)) {
		if strings.HasSuffix(pointer, suffix) {
			return pointer
		}
	}
	return ""
}

var relativePointer = regexp.MustCompile(`^\d+(/|$)`)

// explainUnreachable adds to err why the reference relative, read inside from, came to name the document at address.
func explainUnreachable(from *resource, relative, address string, err error) error {
	id := from.root.value.Get("$id")
	switch {
	case relativePointer.MatchString(relative):
		return errors.New(`$ref takes no relative JSON Pointer; write the path from the root, as in "#/properties/a"`)
	case id != nil && relative != address:
		return fmt.Errorf("the $id on line %d makes this %q: %w", id.Pos.Line, address, err)
	}
	return err
}
