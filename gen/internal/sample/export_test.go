package sample

import "github.com/airgen/airgen/gen/internal/schema"

// RowsAllWide is Rows with every object treated as a wide one, and as a crowd if it has more rules than that.
func RowsAllWide(tool *schema.Tool, rules int) []Row { return rows(tool, sizeLimits{rules: rules}) }
