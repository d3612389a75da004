package schema

// ReplaceChildren lets a test see that no field of Node is missed.
func (n *Node) ReplaceChildren(replace func(*Node) *Node) { n.replaceChildren(replace) }
