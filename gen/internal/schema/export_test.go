package schema

// ReplaceChildren lets a test see that no field of Node is missed.
func (n *Node) ReplaceChildren(replace func(*Node) *Node) { n.replaceChildren(replace) }

// CanonicalTool is the text that Digest hashes.
var CanonicalTool = canonicalTool
