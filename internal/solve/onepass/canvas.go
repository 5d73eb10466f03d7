package onepass

import (
	"bytes"

	"github.com/foldhex/foldhex/internal/solve/batch"
	"github.com/foldhex/foldhex/internal/solve/font"
	"github.com/foldhex/foldhex/paper"
)

const maxCanvas = 1 << 16

// A canvas is the last sheet as the text of its picture. With a byte a cell,
// drawing a dot is one store, which waits for no other.
type canvas struct {
	started bool
	cells   [maxCanvas]byte
}

func (c *canvas) start(box batch.Box) {
	c.started = true
	for cells := c.cells[:box.Area()]; len(cells) > 0; {
		cells = cells[copy(cells, "................................................................"):]
	}
}

// draw takes the result of [batch.Batch.Place].
func (c *canvas) draw(box batch.Box, cells []uint32) {
	if !c.started {
		c.start(box)
	}
	for at, to := cells, &c.cells; len(at) >= 16; at = at[16:] { // Place pads them to a multiple.
		to[uint16(at[0])], to[uint16(at[1])], to[uint16(at[2])], to[uint16(at[3])] = '#', '#', '#', '#'
		to[uint16(at[4])], to[uint16(at[5])], to[uint16(at[6])], to[uint16(at[7])] = '#', '#', '#', '#'
		to[uint16(at[8])], to[uint16(at[9])], to[uint16(at[10])], to[uint16(at[11])] = '#', '#', '#', '#'
		to[uint16(at[12])], to[uint16(at[13])], to[uint16(at[14])], to[uint16(at[15])] = '#', '#', '#', '#'
	}
}

// mergeCanvases ends a pass. It returns the canvas with the dots of all workers, if every dot is on it.
// Otherwise the dots that are join the others in the set after the last fold.
func (s *solver) mergeCanvases() (merged *canvas) {
	for _, w := range s.workers {
		switch {
		case !w.canvas.started:
		case merged == nil:
			merged = &w.canvas
		default:
			merged.merge(&w.canvas, s.canvas)
		}
	}
	if merged == nil || !s.afterLast.tookKeys() {
		return merged
	}
	w := s.workers[0]
	for i, cell := range merged.cells[:s.canvas.Area()] {
		if width := int(s.canvas.Width); cell == '#' {
			w.batch.Load([]paper.Dot{{X: int32(i % width), Y: int32(i / width)}})
			s.afterLast.add(w, &w.afterLast, nil)
		}
	}
	return nil
}

func (c *canvas) merge(other *canvas, box batch.Box) {
	for i, cell := range other.cells[:box.Area()] {
		c.cells[i] = min(c.cells[i], cell) // '#' is the lower.
	}
}

// answer crops the canvas, whose box starts at 0,0, and reads it.
func (c *canvas) answer(part1 int64, box batch.Box) paper.Answer {
	stride, cells := int(box.Width), c.cells[:box.Area()]
	height, width := bytes.LastIndexByte(cells, '#')/stride+1, 0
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
