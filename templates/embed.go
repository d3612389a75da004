// Package templates holds the Go files that airgen copies beside the code it generates.
// It is part of the airgen command, and no API for other programs.
package templates

import "embed"

// Files is this folder, as the generator reads it.
//
//go:embed internal/airgenadapt internal/airgenrt internal/airgentest internal/tools _adapters
var Files embed.FS
