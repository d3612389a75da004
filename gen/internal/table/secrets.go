package table

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// maxSecretPlaces bounds the pointers of one type, since the sets of schemas that can meet may be exponentially many.
const maxSecretPlaces = 16

// SecretTypes returns the named types below root that are a secret or hold one, each with JSON Pointers to the places
// where it does. In those, "*" is any item or any other key. A type with too many has none: all of it counts as secret.
func SecretTypes(root *shape.Type, of *schema.Node) map[*shape.Type][]string {
	w := secretWalk{holders: secretHolders(of), found: map[*shape.Type][]string{}, seen: map[*shape.Type][]string{}}
	w.visit(root, schema.Set{of}, false, "")
	return w.found
}

type secretWalk struct {
	holders     map[*schema.Node]bool
	found, seen map[*shape.Type][]string
}

func (w *secretWalk) visit(t *shape.Type, schemas schema.Set, isSecret bool, pointer string) {
	schemas = slices.DeleteFunc(schema.MayApply(schemas...), func(n *schema.Node) bool { return !w.holders[n] })
	if isSecret = isSecret || schemas.Any(func(n *schema.Node) bool { return n.Secret }); isSecret {
		schemas = nil // all that is below is secret, wherever it stands
	}
	key := fmt.Sprint(isSecret, lists.Map(schemas, func(n *schema.Node) string { return fmt.Sprintf("%p", n) }))
	if !isSecret && len(schemas) == 0 || slices.Contains(w.seen[t], key) || len(w.seen[t]) > maxSecretPlaces {
		return
	}
	w.seen[t] = append(w.seen[t], key)
	if t.Named() && t.Kind != shape.Enum {
		if w.found[t] = append(w.found[t], pointer); len(w.seen[t]) > maxSecretPlaces {
			w.found[t] = nil
		}
	}
	place := schema.Place{Maybe: schemas}
	for _, f := range t.Fields {
		w.visit(f.Type, place.Member(f.Key).All(), isSecret, pointer+"/"+jsonval.EscapePointer(f.Key))
	}
	for _, v := range t.Variants {
		w.visit(v.Type, schemas, isSecret, pointer)
	}
	switch {
	case t.Elem == nil:
	case t.Kind == shape.List:
		w.visit(t.Elem, place.AnyItem().All(), isSecret, pointer+"/*")
	case t.Kind == shape.Map || t.Kind == shape.Struct:
		w.visit(t.Elem, place.OtherMember().All(), isSecret, pointer+"/*")
	default:
		w.visit(t.Elem, schemas, isSecret, pointer)
	}
}

// secretHolders returns the schemas that are secret or lead to one that is.
func secretHolders(root *schema.Node) map[*schema.Node]bool {
	parents := map[*schema.Node][]*schema.Node{}
	var pending []*schema.Node
	for n := range schema.Walk(root) {
		describing := *n
		describing.Not = nil
		for child := range describing.Children() {
			parents[child] = append(parents[child], n)
		}
		if n.Secret {
			pending = append(pending, n)
		}
	}
	found := map[*schema.Node]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if n := pending[0]; !found[n] {
			found[n], pending = true, append(pending, parents[n]...)
		}
	}
	return found
}
