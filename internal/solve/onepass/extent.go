package onepass

import (
	"math"

	"github.com/foldhex/foldhex/internal/solve/batch"
	"github.com/foldhex/foldhex/paper"
)

// A span is the coordinates from low to high, both included.
type span struct{ low, high int64 }

// An extent is a span for each axis.
type extent [2]span

var everywhere = extent{{0, math.MaxInt32}, {0, math.MaxInt32}}

// extentOf returns the smallest extent around some dots.
func extentOf(dots []paper.Dot) extent {
	low, high := dots[0], dots[0]
	for _, d := range dots {
		low = paper.Dot{X: min(low.X, d.X), Y: min(low.Y, d.Y)}
		high = paper.Dot{X: max(high.X, d.X), Y: max(high.Y, d.Y)}
	}
	return extent{{int64(low.X), int64(high.X)}, {int64(low.Y), int64(high.Y)}}
}

// joined returns the smallest extent around both.
func (e extent) joined(other extent) extent {
	for axis, s := range other {
		e[axis] = span{min(e[axis].low, s.low), max(e[axis].high, s.high)}
	}
	return e
}

// after returns where e lies once it is folded along lines.
func (e extent) after(lines *batch.Lines) extent {
	for axis := range e {
		s := &e[axis]
		for _, line := range lines[axis] {
			if k := int64(line); k < s.high {
				*s = span{min(s.low, 2*k-s.high), min(k, 2*k-s.low)}
			}
		}
	}
	return e
}

// widened adds a margin for the dots that a sample does not show.
func (e extent) widened() extent {
	for axis, s := range e {
		margin := (s.high - s.low) / 32
		e[axis] = span{s.low - margin, s.high + margin}
	}
	return e
}

// covering returns e, grown on the sides where it misses seen.
func (e extent) covering(seen extent) extent {
	wide := seen.widened()
	for axis := range e {
		if seen[axis].low < e[axis].low {
			e[axis].low = wide[axis].low
		}
		if seen[axis].high > e[axis].high || e[axis] == everywhere[axis] {
			e[axis].high = wide[axis].high
		}
	}
	return e
}

// box returns e as a box, or an empty one if that would have more than maxArea cells.
func (e extent) box(maxArea int64) batch.Box {
	for axis, s := range e {
		e[axis] = span{max(s.low, -math.MaxInt32), min(s.high, math.MaxInt32)}
	}
	x, y := e[paper.X], e[paper.Y]
	width, height := x.high-x.low+1, y.high-y.low+1
	if width <= 0 || height <= 0 || width > maxArea/height {
		return batch.Box{}
	}
	return batch.Box{Corner: paper.Dot{X: int32(x.low), Y: int32(y.low)}, Width: uint32(width), Height: uint32(height)}
}
