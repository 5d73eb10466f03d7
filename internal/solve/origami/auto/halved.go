package auto

import (
	"encoding/binary"
	"math/bits"
	"sync"
	"unsafe"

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
	sheet  simd.HalvedSheet
	canvas [simd.HalvedRows * simd.HalvedColumns / 8]uint64 // It starts at -1,-1.
	folds  []paper.Fold
	decoded []byte // the text, if it had a byte order mark
}

var halvedSolvers = sync.Pool{New: func() any { return new(halvedSolver) }}

// solve takes a text whose first dotBytes should be nothing but dots, and whose folds are in h.folds.
// It fills in its caller's answer, since copying one through every call would be a twentieth of the work.
func (h *halvedSolver) solve(answer *paper.Answer, k kernel.Kernel, text []byte, dotBytes int) (ok bool) {
	stride, rows, ok := h.sheet.Reset(h.folds)
	if !ok || dotBytes > maxHalvedText {
		return false
	}
	canvas := h.canvas[:rows*stride/8]
	for i := range canvas {
		canvas[i] = emptyCells
	}
	// The kernels get the folds too, so that they can look ahead up to the last dot.
	for rest, more := text, true; more; more = len(rest) > len(text)-dotBytes {
		if rest = h.sheet.Batch.Parse(k, rest, reader.ParseDotLines); len(h.sheet.Batch.Dots()) == 0 {
			return false
		}
		cells := h.sheet.Place(k)
		if cells == nil {
			return false
		}
		ink(canvas, cells)
	}
	answer.Part1 = int64(h.sheet.CountAfterFirst(k))
	return readHalved(answer, viewAs[[8]byte](canvas), stride)
}

// readHalved crops the canvas and reads it. One mask for each row gives the picture's size, its dots and its letters.
func readHalved(answer *paper.Answer, canvas [][8]byte, stride int) (ok bool) {
	var masks [simd.HalvedRows]uint64
	var columns uint64
	var dots, height int
	for y, words := 0, stride/8; y*words < len(canvas); y++ {
		mask := inkOfRow(canvas[y*words : (y+1)*words])
		if mask != 0 {
			height = y
		}
		masks[y], columns, dots = mask>>1, columns|mask, dots+bits.OnesCount64(mask)
	}
	if masks[0] != 0 || columns&1 != 0 {
		return false
	}

	// The answer of a real input takes this one allocation. A larger one grows out of it.
	room := new(struct {
		rows [font.Height]string
		text [256]byte
	})
	picture, text, width := room.rows[:0], room.text[:0], bits.Len64(columns>>1)
	cells := viewAs[byte](canvas)
	for y := range height {
		text = append(text, cells[(y+1)*stride+1:][:width]...)
		picture = append(picture, unsafe.String(&text[y*width], width))
	}
	answer.Dots, answer.Picture = int64(dots), picture
	if height <= font.Height {
		strip := (*font.Strip)(masks[1:])
		if letters, recognised := strip.AppendText(text[len(text):], width); recognised {
			answer.Part2 = unsafe.String(&letters[0], len(letters))
		}
	}
	return true
}

// inkOfRow returns a bit for each dot in a row. Inlined, its loop would run out of registers.
//
//go:noinline
func inkOfRow(row [][8]byte) (mask uint64) {
	for i := len(row) - 1; i >= 0; i-- {
		mask = mask<<8 | font.Ink(binary.LittleEndian.Uint64(row[i][:]))
	}
	return mask
}
