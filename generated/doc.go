// Package generated is airgen's output for the example tools in the schemas folder.
package generated

//go:generate go run ../cmd/airgen generate -runtime module -out . -tests ../schemas
