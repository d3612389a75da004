package gen

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/schema"
)

// withoutPanic runs work on the tools, and turns a panic into an error. To name the tool at fault, it runs work again on
// those of each name alone.
func withoutPanic(tools []*schema.Tool, diags *diag.List, work func([]*schema.Tool, *diag.List)) {
	cause := diag.Recover(func() { work(tools, diags) })
	if cause == "" {
		return
	}
	for _, tool := range tools {
		alone := slices.DeleteFunc(slices.Clone(tools), func(other *schema.Tool) bool { return other.Name != tool.Name })
		if cause := diag.Recover(func() { work(alone, new(diag.List)) }); cause != "" {
			diags.Bug(tool.Pos, tool.Name, cause)
			return
		}
	}
	diags.Errorf(diag.Pos{}, "internal error on these tools together, please report it: %s", cause)
}
