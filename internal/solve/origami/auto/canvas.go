package auto

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/foldhex/foldhex/internal/font"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
	"github.com/foldhex/foldhex/paper"
)

// maxCanvas returns the most cells of a canvas that pays for so many dots.
func maxCanvas(dots int64) int64 { return min(max(32*dots, 1<<16), paper.MaxPictureCells) }

// emptyCells is eight cells with no dot.
const emptyCells = '.' * 0x0101010101010101

// A canvas is the last sheet as the text of its picture. With a byte a cell,
// drawing a dot is one store, which waits for no other.
type canvas struct {
	words []uint64 // eight cells each; empty until there is a dot
}

// draw takes the cells in box that [simd.Batch.Place] returns, which are padded to a multiple of sixteen.
func (c *canvas) draw(box simd.Box, cells []uint32) {
	if len(c.words) == 0 {
		n := int(box.Area()+7) / 8
		c.words = slices.Grow(c.words, n)[:n]
		for i := range n {
			c.words[i] = emptyCells
		}
	}
	ink(c.words, cells)
}

// ink draws a multiple of sixteen cells. Placing has checked them, and a second check would double the work.
func ink(canvas []uint64, cells []uint32) {
	first := unsafe.Pointer(&canvas[0])
	two := func(pair uint64) {
		*(*byte)(unsafe.Add(first, uint32(pair))), *(*byte)(unsafe.Add(first, pair>>32)) = '#', '#'
	}
	pairs := viewAs[uint64](cells)
	for i := 0; i < len(pairs)-7; i += 8 {
		p := (*[8]uint64)(pairs[i : i+8])
		two(p[0])
		two(p[1])
		two(p[2])
		two(p[3])
		two(p[4])
		two(p[5])
		two(p[6])
		two(p[7])
	}
}

func (c *canvas) cells(box simd.Box) []byte { return viewAs[byte](c.words)[:box.Area()] }

// mergeCanvases ends a pass. It returns the canvas with the dots of all workers, if every dot is on it.
// Otherwise the dots that are join the others in the set after the last fold.
func (s *solver) mergeCanvases() (merged *canvas) {
	for _, w := range s.workers {
		switch {
		case len(w.canvas.words) == 0:
		case merged == nil:
			merged = &w.canvas
		default:
			for i, word := range w.canvas.words {
				merged.words[i] = ((merged.words[i] ^ emptyCells) | (word ^ emptyCells)) ^ emptyCells
			}
		}
	}
	if merged == nil || !s.afterLast.tookKeys() {
		return merged
	}
	w := s.workers[0]
	for i, cell := range merged.cells(s.canvas) {
		if width := int(s.canvas.Width); cell == '#' {
			w.batch.Load([]paper.Dot{{X: int32(i % width), Y: int32(i / width)}})
			s.afterLast.add(w, &w.afterLast, nil)
		}
	}
	return nil
}

// answer crops the canvas, whose box starts at 0,0, and reads it.
func (c *canvas) answer(part1 int64, box simd.Box) paper.Answer {
	stride, cells, used := int(box.Width), c.cells(box), len(c.words)
	for c.words[used-1] == emptyCells {
		used--
	}
	height, width := bytes.LastIndexByte(cells[:min(8*used, len(cells))], '#')/stride+1, 0
	for y := range height {
		width += bytes.LastIndexByte(cells[y*stride+width:(y+1)*stride], '#') + 1
	}

	text := string(cells[:height*stride])
	a := paper.Answer{Part1: part1, Dots: int64(bytes.Count(cells, []byte("#"))), Picture: make([]string, height)}
	for y := range a.Picture {
		a.Picture[y] = text[y*stride:][:width]
	}
	a.Part2 = font.Read(a.Picture)
	return a
}
