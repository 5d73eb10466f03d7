// Package batch holds the kernels of the tuned origami solver: they parse a batch of dots,
// fold it, and number its cells, all within the first-level cache.
//
// The parsers find the delimiters in a window of 64 bytes, check the form of all its lines
// at once, and give each number a vector element, filled from its last digit:
//
//	text       6 , 1 0 \n 3 2 7 , 4 \n
//	ends       . ^ . .  ^ . . . ^ .  ^
//	elements   6 0 0 0 | 0 1 0 0 | 7 2 3 0 | 4 0 0 0
//
// Multiplying by 1, 10, 100, 1000 and adding gives 6, 10, 327, 4. The kernels take only lines of
// digits, a comma and perhaps a space, digits, and LF or CRLF. They stop before anything else and report no error.
package batch

import (
	"github.com/foldhex/foldhex/internal/scan"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/sheettext"
	"github.com/foldhex/foldhex/paper"
)

const (
	// Cap is the most dots in a batch.
	Cap = 1024
	// group is the most dots that a kernel folds at once.
	group = 64
	// nearlyFull leaves too little room for another window's dots.
	nearlyFull = Cap - 16
	// headStart is the dots parsed before a kernel that gathers: it reads up to fifteen
	// bytes behind its text, and converts four dots at a time.
	headStart = 4
)

// A Batch is a handful of dots on their way through the folds.
type Batch struct {
	dots    [Cap]paper.Dot
	cells   [Cap]uint32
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

// Parse replaces the batch with the dots that text starts with, and returns the text after them.
// The batch is left empty only if the first line that is not empty is no dot.
//
// Each parser here takes more forms than the one before, more slowly. Every batch starts
// again with the fastest, so an odd line costs the rest of its batch and no more.
func (b *Batch) Parse(k kernel.Kernel, text []byte) (rest []byte) {
	if rest = b.parseCommonForm(k, text); b.n <= nearlyFull {
		var dots []paper.Dot
		dots, rest = sheettext.Dots(b.dots[:b.n], rest)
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

// Lines holds the positions of some folds in order, by axis. The axes do not affect each other.
type Lines [2][]int32

// Set replaces the lines with those of folds.
func (l *Lines) Set(folds []paper.Fold) {
	l[paper.X], l[paper.Y] = l[paper.X][:0], l[paper.Y][:0]
	for _, f := range folds {
		l[f.Axis] = append(l[f.Axis], f.Line)
	}
}

// A Box is a rectangle whose cells are numbered row by row. It has at most 2^32 of them.
type Box struct {
	Corner        paper.Dot
	Width, Height uint32
}

// Area returns the number of cells.
func (b Box) Area() int64 { return int64(b.Width) * int64(b.Height) }

// Cell returns the number of d's cell, if d is in the box.
func (b Box) Cell(d paper.Dot) (cell uint32, inside bool) {
	x, y := uint32(d.X-b.Corner.X), uint32(d.Y-b.Corner.Y)
	return y*b.Width + x, x < b.Width && y < b.Height
}

// Place folds the batch, which must not be empty, along lines. If all dots land in box,
// it also returns their cells, in any order and some repeated, until the next call.
func (b *Batch) Place(k kernel.Kernel, lines *Lines, box Box) (cells []uint32) {
	// Copies of the first dot fill the last group, and change no set.
	padded := (b.n + group - 1) / group * group
	first, filling := b.dots[0], b.dots[b.n:padded]
	for i := range filling {
		filling[i] = first
	}
	cells = b.cells[:padded]
	if farX, farY := place(k, b.dots[:padded], cells, lines, &box); farX >= box.Width || farY >= box.Height {
		return nil
	}
	return cells
}
