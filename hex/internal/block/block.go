// Package block holds the kernels of the tuned hex walker.
//
// A byte and its successor decide both whether the text is valid and which step is taken,
// so no kernel looks for where a move starts or ends:
//
//	text     n   e   ,   s   ,   n   w   ,
//	pair     ne  e,  ,s  s,  ,n  nw  w,
//	q        +1           0      -1
//	r        -1          +1       0
//	moves     1           1       1
//
// [Totals] sums these rows over blocks, which gives each block's end point.
// [Reaches] takes their prefix sums, for the few blocks that may hold the furthest point.
//
// The kernels take lower-case moves between any separators and line ends, and decline the rest.
package block

import "github.com/foldhex/foldhex/internal/solve/kernel"

// Size is the number of pairs in a block. At most half of them are moves,
// so every position before the block's end is within a signed byte of its start.
const Size = 256

// A Text is the bytes of a block. Its last byte is the next block's first.
type Text [Size + 1]byte

// A Total is the sum of some moves.
type Total struct {
	Q, R, Moves int32
	_           int32 // A total fills a vector lane.
}

// A Reach tells how far a block gets from its start, leaving aside its last two pairs:
// the greatest q, -q, r, -r, q+r and -(q+r), then bytes of no meaning.
type Reach [16]int8

// Lanes is the most blocks that a kernel of [Reaches] takes at once.
const Lanes = 4

// CanStart reports whether a text may start with c. [Totals] checks all later bytes.
func CanStart(c byte) bool { return pairCount[afterGap+asSecond[c%16]] == 0 && canonical[c%16] == c }

// A Place says where a text is likely to be, which decides the fastest order to read it in.
type Place uint8

// The places of a text.
const (
	Cache  Place = iota // short, or just copied from a file or a pipe
	Memory              // part of a long text that is read in place
)

// Totals continues the running sum in totals[0] over the len(totals)-1 blocks of text,
// and stores it after each. It reports false, with no meaning in totals, if it declines the text.
func Totals(k kernel.Kernel, text []byte, from Place, totals []Total) bool {
	if len(totals) < 2 {
		return true
	}
	return vectorTotals(k, text[:(len(totals)-1)*Size+1], from, totals)
}

// Reaches measures blocks that [Totals] has accepted. Their number is a multiple of [Lanes].
func Reaches(k kernel.Kernel, texts []*Text, reaches []Reach) {
	if len(texts)%Lanes != 0 {
		panic("block: the number of texts is no multiple of Lanes")
	}
	if len(texts) > 0 {
		vectorReaches(k, texts, reaches[:len(texts)])
	}
}
