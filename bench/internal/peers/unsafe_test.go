//go:build !purego

package peers

const purego = false
