package auto

import (
	"math"
	"slices"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// A grid beats hashing while it has at most so many bytes a dot. One that stays
// in the cache is cheap to clear; a larger one is held to what the keys would take.
const (
	cachedGrid            = 1 << 20
	cachedGridBytesPerDot = 128
	largeGridBytesPerDot  = 10
)

const (
	// maxOwnGrid is the size of the largest grid of which each thread gets a copy.
	maxOwnGrid = 2 << 20
	// fewDots are not worth a sample, unless the folds alone suggest no canvas.
	fewDots = 4 * simd.Cap
	// maxSamplePlaces is how many places across a large input are sampled.
	maxSamplePlaces = 64
	// A dot takes about so many bytes of text, and seldom more than those of a long line.
	usualLine, longLine = 8, 32
)

// planText plans for the part of a text that comes before its folds.
func (s *solver) planText(source *scan.Source) {
	if bytes := source.Size(); s.planGuess(bytes / usualLine) {
		dots, sample := s.sampleText(source, bytes)
		s.planSample(dots, max(dots, bytes/longLine), sample)
	}
}

// sampleText returns dots from evenly spaced places, and the number in the whole text that they suggest.
// The first dots alone would mislead where the text is sorted, or starts with something else.
func (s *solver) sampleText(source *scan.Source, bytes int64) (dots int64, sample []paper.Dot) {
	w := s.workers[0]
	buf := viewAs[byte](w.afterFirst.inside[:128])
	places, window := min(max(bytes>>15, 2), maxSamplePlaces), min(int64(len(buf)), bytes)
	sample = w.dots[:0]
	var found, searched int64
	for i := range places {
		from := i * (bytes - window) / (places - 1)
		text := source.Section(from, from+window, buf)
		// The lines at either end may be cut short, and the very first may be a title.
		text = text[:scan.LastLineStart(text)]
		text = text[len(scan.Line(text)):]
		searched += int64(len(text))
		w.batch.Parse(s.kernel, text, reader.ParseDotLines)
		if seen := w.batch.Dots(); len(seen) > 0 {
			found += int64(len(seen))
			sample = append(sample, seen[:min(len(seen), len(w.dots)/int(places)-1)]...)
			sample = append(sample, seen[len(seen)-1])
		}
	}
	return bytes * found / max(searched, 1), sample
}

// guesses returns where the dots should lie after the first fold and after the last. Most sheets
// are folded in half: the first fold on an axis tells their size, and the lowest the picture's.
func (s *solver) guesses() (afterFirst, afterLast bounds.Box) {
	guess := func(axis paper.Axis) (sheet, picture bounds.Span) {
		lines := bounds.Lines(s.folds, axis)
		if len(lines) == 0 {
			return anywhere, anywhere
		}
		return bounds.Span{High: int32(min(2*int64(lines[0]), math.MaxInt32))}, bounds.Span{High: slices.Min(lines)}
	}
	afterFirst.X, afterLast.X = guess(paper.X)
	afterFirst.Y, afterLast.Y = guess(paper.Y)
	return afterFirst.After(s.folds[0]), afterLast
}

// planGuess plans from the folds alone, or reports that planSample has to.
func (s *solver) planGuess(dots int64) (needsSample bool) {
	s.first.Set(s.folds[:1])
	s.later.Set(s.folds[1:])
	if dots > fewDots {
		return true
	}
	afterFirst, afterLast := s.guesses()
	if s.canvas = cellsOf(afterLast, maxCanvas(dots)); s.canvas.Area() == 0 {
		return true
	}
	s.afterFirst.box = gridFor(afterFirst, dots, s.options.MaxGrid)
	s.threads, s.finalSet = 1, &s.afterLast
	s.afterFirst.keys.plan(&s.slabs, dots, sureRoom/2, 1)
	s.afterLast.keys.plan(&s.slabs, dots, sureRoom/2, 1)
	return false
}

// planSample lays out the sets and the canvas for about so many dots, of which sample is some.
// Threads and keys are planned for atLeast dots, since too few of them cost far more than too many.
func (s *solver) planSample(dots, atLeast int64, sample []paper.Dot) {
	afterFirst, afterLast := s.guesses()
	seenFirst, seenLast := afterFirst, afterLast
	if b := &s.workers[0].batch; len(sample) > 0 {
		b.Load(sample)
		b.Place(s.kernel, &s.first, simd.Box{})
		seenFirst = bounds.Around(b.Dots())
		b.Place(s.kernel, &s.later, simd.Box{})
		seenLast = bounds.Around(b.Dots())
	}
	room := s.room(atLeast * maxBytesPerDot)
	room = max(room-int64(s.slabs.used)*slabBytes, room/4) // Stored dots have taken their part.
	gridBytes := min(s.options.MaxGrid, room/2)
	s.afterFirst.box = gridAround(afterFirst, seenFirst, dots, gridBytes)
	s.finalSet, s.canvas, s.afterLast.box = &s.afterLast, simd.Box{}, simd.Box{}
	switch canvas := cellsOf(covering(afterLast, seenLast), maxCanvas(dots)); {
	case canvas.Area() > 0 && canvas.Corner == paper.Dot{}:
		s.canvas = canvas
	case len(s.folds) == 1:
		s.finalSet = &s.afterFirst
	default:
		s.afterLast.box = gridAround(afterLast, seenLast, dots, gridBytes-8*int64(s.afterFirst.words()))
	}
	s.planMemory(atLeast, room)
}

// gridAround returns the box of a grid for dots that were guessed and seen to lie in these bounds.
// The guess is kept unless it costs much more, since it also covers dots that no sample shows.
func gridAround(guess, seen bounds.Box, dots, maxBytes int64) simd.Box {
	wide, tight := gridFor(covering(guess, seen), dots, maxBytes), gridFor(widened(seen), dots, maxBytes)
	if wide.Area() == 0 || tight.Area() > 0 && wide.Area() > max(8*cachedGrid, 3*tight.Area()/2) {
		return tight
	}
	return wide
}

// gridFor returns the box of a grid over b, or an empty one if the dots are better hashed.
func gridFor(b bounds.Box, dots, maxBytes int64) simd.Box {
	bytes := max(min(cachedGrid, dots*cachedGridBytesPerDot), dots*largeGridBytesPerDot)
	return cellsOf(b, 8*(min(bytes, maxBytes, math.MaxUint32/8)&^7))
}
