//go:build !dear

package shop

const extra = 0
