package schema

import "github.com/airgen/airgen/gen/internal/jsonval"

// Excerpt returns a copy of n for people to read, without annotations and with references written out in place.
// After limit subschemas, and where a schema would contain itself, it puts one that admits all, and whole is false.
func Excerpt(n *Node, limit int) (excerpt *Node, whole bool) {
	whole = true
	open := map[*Node]bool{}
	var write func(*Node) *Node
	write = func(n *Node) *Node {
		for n.isOnlyRef() {
			n = n.Refs[0]
		}
		limit--
		if limit < 0 || open[n] {
			whole = false
			return Having(func(cut *Node) {
				cut.Source = objectOf(map[string]*jsonval.Value{"$comment": jsonval.NewString("...")})
			})
		}
		copied := *n
		copied.Source = nil
		if n.Format != "" { // renderers take it from the source
			copied.Source = objectOf(map[string]*jsonval.Value{"format": jsonval.NewString(n.Format)})
		}
		open[n] = true
		copied.replaceChildren(write)
		delete(open, n)
		copied.Refs, copied.AllOf = nil, append(copied.Refs, copied.AllOf...)
		return &copied
	}
	excerpt = write(n)
	return excerpt, whole
}
