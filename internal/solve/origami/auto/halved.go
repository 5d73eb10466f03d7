package auto

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"github.com/foldhex/foldhex/internal/font"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
	"github.com/foldhex/foldhex/paper"
)

// maxHalvedText is the most bytes of dots that are tried on a halved sheet. More would seldom fit it.
const maxHalvedText = 7 * simd.HalvedDots

// A halvedSolver solves inputs like the puzzle's own, which are so small that planning sets would be much of the work.
// It has no sets to fall back on, so it gives up on a dot that is off the sheet or that ends up left of or above 0,0.
type halvedSolver struct {
	sheet simd.HalvedSheet
	// The canvas starts at -1,-1, and has room for the letters after its last row.
	canvas [(simd.HalvedRows + 1) * simd.HalvedColumns / 8]uint64
	folds  []paper.Fold
}

var halvedSolvers = sync.Pool{New: func() any { return new(halvedSolver) }}

// solve takes a text whose first dotBytes should be nothing but dots, and whose folds are in h.folds.
func (h *halvedSolver) solve(k kernel.Kernel, text []byte, dotBytes int) (_ paper.Answer, ok bool) {
	stride, rows, ok := h.sheet.Reset(h.folds)
	if !ok || dotBytes > maxHalvedText {
		return paper.Answer{}, false
	}
	canvas := h.canvas[:rows*stride/8]
	for i := range canvas {
		canvas[i] = emptyCells
	}
	// The kernels get the folds too, so that they can look ahead up to the last dot.
	for rest, more := text, true; more; more = len(rest) > len(text)-dotBytes {
		if rest = h.sheet.Batch.Parse(k, rest, reader.ParseDotLines); len(h.sheet.Batch.Dots()) == 0 {
			return paper.Answer{}, false
		}
		cells := h.sheet.Place(k)
		if cells == nil {
			return paper.Answer{}, false
		}
		ink(canvas, cells)
	}
	return h.answer(int64(h.sheet.CountAfterFirst(k)), stride, rows)
}

// answer crops the canvas and reads it. One mask for each row gives the picture's size, its dots and its letters.
func (h *halvedSolver) answer(part1 int64, stride, rows int) (_ paper.Answer, ok bool) {
	var masks [simd.HalvedRows]uint64
	var columns uint64
	var dots, height int
	for y, words := 0, stride/8; y < rows; y++ {
		var mask uint64
		for i := (y+1)*words - 1; i >= y*words; i-- {
			mask = mask<<8 | font.Ink(binary.LittleEndian.Uint64(viewAs[byte](h.canvas[i:i+1])))
		}
		if mask != 0 {
			height = y
		}
		masks[y], columns, dots = mask>>1, columns|mask, dots+bits.OnesCount64(mask)
	}
	if masks[0] != 0 || columns&1 != 0 {
		return paper.Answer{}, false
	}

	// The rows and the letters share one string, which saves an allocation.
	width, cells := bits.Len64(columns>>1), viewAs[byte](h.canvas[:])[stride+1:][:height*stride]
	if height <= font.Height {
		if withText, recognised := (*font.Strip)(masks[1:][:font.Height]).AppendText(cells, width); recognised {
			cells = withText
		}
	}
	text := string(cells)
	picture := make([]string, height)
	for y := range picture {
		picture[y] = text[y*stride:][:width]
	}
	return paper.Answer{Part1: part1, Part2: text[height*stride:], Dots: int64(dots), Picture: picture}, true
}
