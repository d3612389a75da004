package check

import (
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// Redact returns the text of c without its secrets, and of an invalid call without what may be one.
func (c *Call) Redact() string {
	isSecret := c.Hides
	if c.Root.HasSecrets() && c.IsValid(nil) {
		isSecret = c.findSecrets()
	}
	return mem.AsString(redacting(isSecret).Append(nil, c.Tree, 0))
}

// RedactAt returns a JSON text without what would be secret at a JSON Pointer into a value of s, or "" if it is no JSON.
func (s *Schema) RedactAt(pointer, text string) string {
	t, broken := tree.Parse(text)
	if broken != nil {
		return ""
	}
	p := s.Position().Place
	for _, token := range tree.PointerTokens(pointer) {
		if !p.isSecret {
			p, _ = p.follow(token)
		}
	}
	return string(p.appendRedacted(nil, t))
}
