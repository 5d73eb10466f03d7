//go:build !purego

package simd

import (
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

func (b *Batch) parseVectors(k kernel.Kernel, text []byte) (rest []byte) {
	if k != kernel.NEON {
		return text
	}
	if text = b.parseWords(text, headStart); b.n == headStart {
		n, used := gatherNEON(&b.numbers[0], Cap-b.n, text)
		convertNEON(&b.dots[b.n], &b.numbers[0], n)
		b.n, text = b.n+n, text[used:]
	}
	return text
}

func place(k kernel.Kernel, dots []paper.Dot, cells []uint32, lines *Lines, box *Box) (farX, farY uint32) {
	if k == kernel.NEON {
		return placeNEON(&dots[0], &cells[0], len(dots), lines.at[paper.X], lines.at[paper.Y], box)
	}
	return placePortable(dots, cells, lines, box)
}

// gatherNEON copies the eight bytes that end each number of up to eight digits.
//
//go:noescape
func gatherNEON(out *uint64, room int, text []byte) (dots, used int)

//go:noescape
func convertNEON(out *paper.Dot, numbers *uint64, dots int)

//go:noescape
func placeNEON(dots *paper.Dot, cells *uint32, n int, xs, ys []int32, box *Box) (farX, farY uint32)
