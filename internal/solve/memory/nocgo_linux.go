//go:build !cgo

package memory

const withCgo = false
