// Package airgen holds the Go files that the generator copies beside the code it writes. It is no API for other
// programs: see the command in cmd/airgen, and package gen.
package airgen

import "embed"

// Sources has the runtime and the templates, as the generator reads them.
//
//go:embed airgenrt templates/internal templates/_adapters
var Sources embed.FS
