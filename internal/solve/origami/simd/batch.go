// Package simd holds the kernels of the tuned origami solver: they parse a batch of dots,
// fold it, and number its cells, all within the first-level cache.
//
// The parsers find the delimiters of many lines at once, check the form of those lines,
// and give each number a vector element, filled from its last digit:
//
//	text       6 , 1 0 \n 3 2 7 , 4 \n
//	ends       . ^ . .  ^ . . . ^ .  ^
//	elements   6 0 0 0 | 0 1 0 0 | 7 2 3 0 | 4 0 0 0
//
// Multiplying by 1, 10, 100, 1000 and adding gives 6, 10, 327, 4. The kernels take only lines of
// digits, a comma and perhaps a space, digits, and LF or CRLF. They stop before anything else and report no error.
package simd

import (
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

const (
	// Cap is the most dots in a batch.
	Cap = 1024
	// group is the most dots that a kernel folds at once.
	group = 64
	// lanes is the number of cells in the widest vector.
	lanes = 16
	// nearlyFull leaves too little room for another window's dots.
	nearlyFull = Cap - 16
	// headStart is the number of dots that Go parses before an AVX2 or NEON kernel starts. Those
	// read up to fifteen bytes behind their text, and convert four dots at a time.
	headStart = 4
)

// A Batch is a handful of dots on their way through the folds.
type Batch struct {
	dots    [Cap]paper.Dot
	cells   [2][Cap]uint32
	numbers [2 * Cap]uint64 // raw digits, for kernels that parse in two steps
	n       int             // last, so that no vector straddles two cache lines
}

// Dots returns the batch's dots.
func (b *Batch) Dots() []paper.Dot { return b.dots[:b.n] }

// Load replaces the batch with the first of dots, and returns the others.
func (b *Batch) Load(dots []paper.Dot) (rest []paper.Dot) {
	b.n = copy(b.dots[:], dots)
	return dots[b.n:]
}

// A LineParser appends the dots that text starts with, in any spelling, until dots is full.
// It returns the text from the first line that it did not take.
type LineParser func(dots []paper.Dot, text []byte) (_ []paper.Dot, rest []byte)

// Parse replaces the batch with the dots that text starts with, and returns the text after them.
// The batch is left empty only if the first line that is not empty is no dot.
//
// It tries parsers that take more and more forms, more slowly, and general last. Every batch starts
// again with the fastest, so an odd line costs the rest of its batch and no more.
func (b *Batch) Parse(k kernel.Kernel, text []byte, general LineParser) (rest []byte) {
	if rest = b.parseCommonForm(k, text); b.n <= nearlyFull {
		var dots []paper.Dot
		dots, rest = general(b.dots[:b.n], rest)
		b.n = len(dots)
	}
	return rest
}

func (b *Batch) parseCommonForm(k kernel.Kernel, text []byte) (rest []byte) {
	// A chunk or the batch before may have ended between CR and LF.
	for len(text) > 0 && scan.IsLineEnd(text[0]) {
		text = text[1:]
	}
	b.n = 0
	if rest = b.parseVectors(k, text); !b.done(rest) {
		rest = b.parseWords(b.parseShortWords(rest), Cap)
	}
	return rest
}

// done reports whether no kernel could add more of text to the batch.
func (b *Batch) done(text []byte) bool {
	return b.n > nearlyFull || len(text) == 0 || text[0]-'0' > 9
}
