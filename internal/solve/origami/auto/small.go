package auto

import (
	"encoding/binary"
	"math/bits"
	"sync"
	"unsafe"

	"github.com/foldhex/foldhex/internal/font"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
	"github.com/foldhex/foldhex/paper"
)

// A smallSolver solves inputs like the puzzle's own, which are so small that planning sets would be much of the work.
// It has no sets to fall back on, so it gives up on a dot that is off the sheet or that ends up off the canvas.
type smallSolver struct {
	sheet  simd.SmallSheet
	canvas canvas

	folds   []paper.Fold // room for a caller's list
	decoded []byte       // room for a caller's text
}

var smallSolvers = sync.Pool{New: func() any { return new(smallSolver) }}

// solve takes the batches that fill makes, up to the last, and gives up at an empty one.
// It fills in its caller's answer, since copying one through every call would be a twentieth of the work.
func (s *smallSolver) solve(answer *paper.Answer, k kernel.Kernel, folds []paper.Fold,
	fill func(*simd.Batch) (isLast bool)) (ok bool) {
	box, ok := s.sheet.Reset(folds)
	s.canvas.words = s.canvas.words[:0]
	for isLast := false; ok && !isLast; {
		if isLast = fill(&s.sheet.Batch); len(s.sheet.Batch.Dots()) == 0 {
			return false
		}
		cells := s.sheet.Place(k)
		if cells == nil {
			return false
		}
		s.canvas.draw(box, cells)
	}
	if ok {
		answer.Part1 = int64(s.sheet.CountAfterFirst(k))
		readSmall(answer, viewAs[[8]byte](s.canvas.words), int(box.Width))
	}
	return ok
}

// readSmall crops the canvas and reads it. One mask for each row gives the picture's size, its dots and its letters.
func readSmall(answer *paper.Answer, canvas [][8]byte, stride int) {
	var masks [simd.SmallRows]uint64
	var columns uint64
	var dots, height int
	for y, words := 0, stride/8; y*words < len(canvas); y++ {
		mask := inkOfRow(canvas[y*words : (y+1)*words])
		if mask != 0 {
			height = y + 1
		}
		masks[y], columns, dots = mask, columns|mask, dots+bits.OnesCount64(mask)
	}

	// The answer of a real input takes this one allocation. A larger one grows out of it.
	room := new(struct {
		rows [font.Height]string
		text [256]byte
	})
	picture, text, width := room.rows[:0], room.text[:0], bits.Len64(columns)
	cells := viewAs[byte](canvas)
	for y := range height {
		text = append(text, cells[y*stride:][:width]...)
		picture = append(picture, unsafe.String(&text[y*width], width))
	}
	answer.Dots, answer.Picture = int64(dots), picture
	if height <= font.Height {
		strip := (*font.Strip)(masks[:])
		if letters, recognised := strip.AppendText(text[len(text):], width); recognised {
			answer.Part2 = unsafe.String(&letters[0], len(letters))
		}
	}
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
