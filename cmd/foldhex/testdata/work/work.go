// Package work is what the scripts for ab and bench measure. They plant a change by editing its constants.
package work

const cost, allocs, broken = 100, 0, false

var kept []byte

//go:noinline
func allocate() {
	for range allocs {
		kept = make([]byte, 8)
	}
}
