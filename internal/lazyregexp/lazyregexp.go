// Package lazyregexp compiles a regular expression on first use, so that the
// commands that never use it do not start more slowly for it.
package lazyregexp

import (
	"regexp"
	"sync"
)

// New returns a function that gives the compiled expression, and panics if that is invalid.
func New(expr string) func() *regexp.Regexp {
	// Every command pays for this call, and sync.OnceValue would allocate twice as much.
	var once sync.Once
	var compiled *regexp.Regexp
	return func() *regexp.Regexp {
		once.Do(func() { compiled = regexp.MustCompile(expr) })
		return compiled
	}
}
