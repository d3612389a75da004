package schema

import (
	"go/token"
	"strings"

	"golang.org/x/mod/module"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

func (r *reader) readShared(m jsonval.Member) string {
	if r.current.value.Get(nameKey) != nil {
		r.diags.Errorf(m.Pos, "%s and %s both name this type; keep one", sharedKey, nameKey)
	}
	return readGoName(m, r.diags)
}

func (r *reader) readGoType(m jsonval.Member) string {
	v := m.Value
	path, name := SplitGoType(v.Text)
	// A path is given to the go command, which must not take it for a flag or a pattern.
	isPackage := module.CheckImportPath(path) == nil && !strings.Contains(path, "...") &&
		path != "all" && path != "std" && path != "cmd" && path != "tool" && path != "work" && path != "C"
	if v.Kind != jsonval.String || !isPackage || !token.IsIdentifier(name) || !token.IsExported(name) {
		r.diags.Errorf(v.Pos, `%s must be an import path, a dot and an exported type, such as "net/netip.Addr", got %s`, typeKey, describe(v))
	}
	return v.Text
}

// SplitGoType takes a value of x-airgen-type apart.
func SplitGoType(text string) (importPath, name string) {
	dot := strings.LastIndex(text, ".")
	return text[:max(dot, 0)], text[dot+1:]
}
