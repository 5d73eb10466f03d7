// Package shop allocates known amounts, and more of them with the build tag dear.
package shop

import "strings"

var (
	kept  any
	small *[2]byte
)

func Steady() { kept = make([]*int, 8) }

func Grown[T any]() {
	small = new([2]byte)
	for range 3 * extra {
		kept = new([4]T)
	}
}

func Library() { sink = strings.Repeat("x", 1+1023*extra) }

var sink string

func Prepare() {
	for range 1 + 50*extra {
		kept = new([64]*int)
	}
}
