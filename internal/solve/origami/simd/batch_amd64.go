//go:build !purego

package simd

import (
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

func (b *Batch) parseVectors(k kernel.Kernel, text []byte) (rest []byte) {
	switch k {
	case kernel.AVX512:
		for _, parse := range parsersAVX512 {
			n, used := parse(&b.dots[b.n], Cap-b.n, text)
			if b.n, text = b.n+n, text[used:]; b.done(text) {
				return text
			}
		}
		start := b.n
		if text = b.parseWords(text, start+headStart); b.n == start+headStart {
			text = b.parseWideAVX2(text)
		}
	case kernel.AVX2:
		if text = b.parseWords(text, headStart); b.n == headStart && len(text) > overreach {
			n, used := gatherShortAVX2(&b.numbers[0], Cap-b.n, text[:len(text)-overreach])
			convertShortAVX2(&b.dots[b.n], &b.numbers[0], n)
			if b.n, text = b.n+n, text[used:]; !b.done(text) {
				n, used = gatherLongAVX2(&b.numbers[0], (Cap-b.n)&^3, text) // Converting rounds up to four.
				convertLongAVX2(&b.dots[b.n], &b.numbers[0], n)
				b.n += n
				text = b.parseWideAVX2(text[used:])
			}
		}
	}
	return text
}

// parseWideAVX2 adds dots that follow a head start. Their slots are twice as large, so it takes some at a time.
func (b *Batch) parseWideAVX2(text []byte) (rest []byte) {
	const wordsPerSlot = 4
	for !b.done(text) {
		n, used := gatherWideAVX2(&b.numbers[0], min((Cap-b.n)&^1, Cap/4), text) // Converting rounds up to two.
		clear(b.numbers[n*wordsPerSlot:][:wordsPerSlot])
		if n == 0 || !convertWideAVX2(&b.dots[b.n], &b.numbers[0], n) {
			break
		}
		b.n, text = b.n+n, text[used:]
	}
	return text
}

func place(k kernel.Kernel, dots []paper.Dot, cells []uint32, lines *Lines, box *Box) (farX, farY uint32) {
	switch k {
	case kernel.AVX512:
		return placeAVX512(&dots[0], &cells[0], len(dots), lines[paper.X], lines[paper.Y], box)
	case kernel.AVX2:
		return placeAVX2(&dots[0], &cells[0], len(dots), lines[paper.X], lines[paper.Y], box)
	}
	return placePortable(dots, cells, lines, box)
}

func placeNarrow(k kernel.Kernel, b *Batch, p *NarrowPlan) (inside bool) {
	switch k {
	case kernel.AVX512:
		return placeNarrowAVX512(&b.dots[0], &b.cells, len(b.padded()), p.steps, &p.boxes)
	case kernel.AVX2:
		return placeNarrowAVX2(&b.dots[0], &b.cells, len(b.padded()), p.steps, &p.boxes)
	}
	return false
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

// gatherShortAVX2 copies the bytes around each comma, for numbers of up to four digits.
//
//go:noescape
func gatherShortAVX2(out *uint64, room int, text []byte) (dots, used int)

// overreach is how far gatherShortAVX2 may read past its text.
const overreach = 5

//go:noescape
func convertShortAVX2(out *paper.Dot, slots *uint64, dots int)

// gatherLongAVX2 copies the eight bytes that end each number of up to eight digits.
//
//go:noescape
func gatherLongAVX2(out *uint64, room int, text []byte) (dots, used int)

//go:noescape
func convertLongAVX2(out *paper.Dot, slots *uint64, dots int)

// gatherWideAVX2 copies the sixteen bytes that end each number, and takes a space after the comma.
//
//go:noescape
func gatherWideAVX2(out *uint64, room int, text []byte) (dots, used int)

// convertWideAVX2 fails if a number is too large for a coordinate.
//
//go:noescape
func convertWideAVX2(out *paper.Dot, slots *uint64, dots int) (ok bool)

//go:noescape
func placeAVX512(dots *paper.Dot, cells *uint32, n int, xs, ys []int32, box *Box) (farX, farY uint32)

//go:noescape
func placeAVX2(dots *paper.Dot, cells *uint32, n int, xs, ys []int32, box *Box) (farX, farY uint32)

//go:noescape
func placeNarrowAVX512(dots *paper.Dot, cells *[2][Cap]uint32, n int, steps []pair, boxes *[2]narrowBox) (inside bool)

//go:noescape
func placeNarrowAVX2(dots *paper.Dot, cells *[2][Cap]uint32, n int, steps []pair, boxes *[2]narrowBox) (inside bool)
