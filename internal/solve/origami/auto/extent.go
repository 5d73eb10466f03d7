package auto

import (
	"math"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
	"github.com/foldhex/foldhex/paper"
)

// anywhere is the guess for an axis that no fold tells about.
var anywhere = bounds.Span{High: math.MaxInt32}

// widened adds a margin for the dots that a sample does not show.
func widened(seen bounds.Box) bounds.Box {
	widen := func(s bounds.Span) bounds.Span {
		low, high := int64(s.Low), int64(s.High)
		margin := (high - low) / 32
		return bounds.Span{Low: int32(max(low-margin, -math.MaxInt32)), High: int32(min(high+margin, math.MaxInt32))}
	}
	return bounds.Box{X: widen(seen.X), Y: widen(seen.Y)}
}

// covering returns guess, grown on the sides where it misses seen.
func covering(guess, seen bounds.Box) bounds.Box {
	cover := func(guess, seen, wide bounds.Span) bounds.Span {
		if seen.High > guess.High || guess == anywhere {
			guess.High = wide.High
		}
		if seen.Low < guess.Low {
			guess.Low = wide.Low
		}
		return guess
	}
	wide := widened(seen)
	return bounds.Box{X: cover(guess.X, seen.X, wide.X), Y: cover(guess.Y, seen.Y, wide.Y)}
}

// cellsOf returns the cells of b, or none if it has more than maxArea.
func cellsOf(b bounds.Box, maxArea int64) simd.Box {
	width, height := b.X.Length(), b.Y.Length()
	if width <= 0 || height <= 0 || width > maxArea/height {
		return simd.Box{}
	}
	return simd.Box{Corner: paper.Dot{X: b.X.Low, Y: b.Y.Low}, Width: uint32(width), Height: uint32(height)}
}
