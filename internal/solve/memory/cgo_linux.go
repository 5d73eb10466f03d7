//go:build cgo

package memory

const withCgo = true
