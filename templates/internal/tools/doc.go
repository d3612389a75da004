// Package tools is the part of a generated package that is the same for all tools. api.go and guard.go are copied;
// this file is not, and declares what the generator would for an empty set of tools.
package tools

import "context"

// Handler has one method for each tool.
type Handler any

var registry []registration

func runHandler(context.Context, Handler, Call) (any, error) { return nil, errNoCall }
