//go:build purego

package peers

const purego = true
