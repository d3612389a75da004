//go:build purego

package generated_test

// copiesToRead is 1 because, without package unsafe, bytes must be copied to be read as a string.
const copiesToRead = 1
