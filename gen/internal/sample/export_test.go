package sample

import "github.com/airgen/airgen/gen/internal/schema"

// RowsAllWide is Rows with every object treated as a wide one.
func RowsAllWide(tool *schema.Tool) []Row { return rows(tool, sizeLimits{}) }
