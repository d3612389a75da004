//go:build !purego

package generated_test

const copiesToRead = 0
