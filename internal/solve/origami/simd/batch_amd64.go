//go:build !purego

package simd

import (
	"bytes"
	"unsafe"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

func (b *Batch) parseVectors(k kernel.Kernel, text []byte) (rest []byte) {
	switch k {
	case kernel.Portable:
		return text
	case kernel.AVX512:
		for _, parse := range parsersAVX512 {
			n, used := parse(&b.dots[b.n], Cap-b.n, text)
			if b.n, text = b.n+n, text[used:]; b.done(text) {
				return text
			}
		}
	}
	afterHead := b.n + headStart
	if rest = b.parseWords(text, afterHead); b.n < afterHead {
		return rest
	}
	return rest[b.parseAtCommas(text[:len(text)-len(rest)], rest):]
}

// parseAtCommas fills the batch from text, which follows the lines of a head start, and returns the bytes that it used.
func (b *Batch) parseAtCommas(head, text []byte) (used int) {
	const longestLine, readAhead = len("1234567890, 1234567890\r\n"), 20
	offsets, room := (*[Cap + 8]uint32)(unsafe.Pointer(&b.numbers)), Cap-b.n
	searched := max(min(len(text)-readAhead, room*longestLine), 0)
	n := min(findCommasAVX2(&offsets[0], room, text[:searched]), room) &^ 3
	if n == 0 {
		return 0
	}
	if used = b.parseLikeHead(head, text, offsets[:n]); used == 0 {
		n, used = parseWideAVX2(&b.dots[b.n], &text[0], &offsets[0], n)
	}
	b.n += n
	return used
}

// parseLikeHead writes the dots around commas after the batch's last, and returns the bytes of their lines.
// It returns 0 unless all those lines end as the head's last does, and have numbers of up to eight digits.
//
// The kernels check the line around each comma. Those lines cannot overlap, so if their
// lengths add up to the end of the last one, they leave no byte unchecked.
func (b *Batch) parseLikeHead(head, text []byte, commas []uint32) (used int) {
	var highest int32
	for _, d := range b.dots[b.n-headStart : b.n] {
		highest = max(highest, d.X, d.Y)
	}
	if highest >= 1e8 || bytes.IndexByte(head, ' ') >= 0 {
		return 0
	}
	afterY, delimiters := byte('\n'), len(",\n")
	if head[len(head)-2] == '\r' {
		afterY, delimiters = '\r', len(",\r\n")
	}
	digits, n := -1, len(commas)
	if highest < 1e4 {
		digits = parseShortAVX2(&b.dots[b.n], &text[0], &commas[0], n, afterY)
	}
	if digits < 0 {
		digits = parseLongAVX2(&b.dots[b.n], &text[0], &commas[0], n, afterY)
	}
	last := int(commas[n-1])
	if used = digits + n*delimiters; digits < 0 || used != last+bytes.IndexByte(text[last:], '\n')+1 {
		return 0
	}
	return used
}

func place(k kernel.Kernel, dots []paper.Dot, cells []uint32, lines *Lines, box *Box) (farX, farY uint32) {
	switch k {
	case kernel.AVX512:
		return placeAVX512(&dots[0], &cells[0], len(dots), lines.steps[paper.X], lines.steps[paper.Y], box)
	case kernel.AVX2:
		return placeAVX2(&dots[0], &cells[0], len(dots), lines.steps[paper.X], lines.steps[paper.Y], box)
	}
	return placePortable(dots, cells, lines, box)
}

func (p *HalvedPlan) place(k kernel.Kernel, dots []paper.Dot, afterFirst, afterLast []uint32) (inside bool) {
	switch k {
	case kernel.AVX512:
		return placeHalvedAVX512(&dots[0], &afterFirst[0], &afterLast[0], len(dots), p)
	case kernel.AVX2:
		return placeHalvedAVX2(&dots[0], &afterFirst[0], &afterLast[0], len(dots), p)
	}
	return false
}

func distinctRound(k kernel.Kernel, c *distinctCounter) (won, undecided int) {
	switch k {
	case kernel.AVX512:
		return distinctAVX512(&c.cells[0], &c.table[0], c.n)
	case kernel.AVX2:
		return distinctAVX2(&c.cells[0], &c.table[0], c.n)
	}
	return distinctPortable(c.cells[:c.n], &c.table)
}

// The assembly is written by internal/tools/asmgen.

// The short parsers take numbers of up to four digits, sixteen a vector; the long ones
// up to eight digits, sixteen in two vectors; and the wide ones any coordinate, eight in two vectors.
var parsersAVX512 = [...]func(*paper.Dot, int, []byte) (int, int){
	parseShortLF, parseShortCRLF, parseLongLF, parseLongCRLF, parseWideLF, parseWideCRLF,
}

func parseShortLF(out *paper.Dot, room int, text []byte) (dots, used int)
func parseShortCRLF(out *paper.Dot, room int, text []byte) (dots, used int)
func parseLongLF(out *paper.Dot, room int, text []byte) (dots, used int)
func parseLongCRLF(out *paper.Dot, room int, text []byte) (dots, used int)
func parseWideLF(out *paper.Dot, room int, text []byte) (dots, used int)
func parseWideCRLF(out *paper.Dot, room int, text []byte) (dots, used int)

// findCommasAVX2 stops once it has room commas, and may write up to eight offsets past that.
//
//go:noescape
func findCommasAVX2(offsets *uint32, room int, text []byte) (commas int)

// parseShortAVX2 and parseLongAVX2 take a multiple of four dots, with numbers of up to four and eight digits.
// They return the number of digits, or -1 for a line of another form. They read 9 bytes before a comma and 16 after.
//
//go:noescape
func parseShortAVX2(out *paper.Dot, text *byte, offsets *uint32, dots int, afterY byte) (digits int)

//go:noescape
func parseLongAVX2(out *paper.Dot, text *byte, offsets *uint32, dots int, afterY byte) (digits int)

// parseWideAVX2 takes a multiple of four dots, and stops before any four with a line of another form.
// It reads 16 bytes before a comma and 19 after.
//
//go:noescape
func parseWideAVX2(out *paper.Dot, text *byte, offsets *uint32, dots int) (taken, used int)

//go:noescape
func placeAVX512(dots *paper.Dot, cells *uint32, n int, xs, ys []step, box *Box) (farX, farY uint32)

//go:noescape
func placeAVX2(dots *paper.Dot, cells *uint32, n int, xs, ys []step, box *Box) (farX, farY uint32)

//go:noescape
func placeHalvedAVX512(dots *paper.Dot, afterFirst, afterLast *uint32, n int, plan *HalvedPlan) (inside bool)

//go:noescape
func placeHalvedAVX2(dots *paper.Dot, afterFirst, afterLast *uint32, n int, plan *HalvedPlan) (inside bool)

//go:noescape
func distinctAVX512(cells, table *uint32, n int) (won, undecided int)

//go:noescape
func distinctAVX2(cells, table *uint32, n int) (won, undecided int)
