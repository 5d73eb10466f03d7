package inputs

import (
	"math/bits"
	"slices"

	"github.com/foldhex/foldhex/paper"
)

// A sorter writes a sheet's lines in order, a band at a time.
//
// A dot's key holds the major coordinate, the minor one, and a last bit that is set
// if the dot has one line more than the others.
type sorter struct {
	foldPlan
	major       paper.Axis
	maxKeys     int
	keys, spare []uint64
	batch       dotBatch
	pending     []paper.Dot
	stopped     func() error
	emit        func([]paper.Dot) error
}

// emitSorted passes the lines to emit in the plan's order, holding about maxKeys dots.
// It calls stopped now and then, and returns its error.
func (p foldPlan) emitSorted(maxKeys int, stopped func() error, emit func([]paper.Dot) error) error {
	s := sorter{foldPlan: p, major: majorAxis(p.order), maxKeys: maxKeys, stopped: stopped, emit: emit}
	most := min(p.placement.dots, uint64(maxKeys)) + dotsPerBatch
	s.keys, s.spare = make([]uint64, 0, most), make([]uint64, 0, most)
	// The folds stack several layers on the original tiles. Each has every band.
	originalBits, bandBits := p.sheet.originalBits(s.major), p.placement.bandBits()
	bandCells := uint64(p.sheet.pitch(s.major)) << (originalBits - bandBits)
	for i := range uint64(p.sheet.tiles(s.major)) >> (originalBits - bandBits) {
		band := lowBits(i, bandBits)
		if p.sheet.isMirrored(s.major, int64(i>>bandBits)) {
			band = lowBits(^band, bandBits)
		}
		// Only the largest sheets have a band that needs more than one pass.
		for low, end := i*bandCells<<32, (i+1)*bandCells<<32; low < end; {
			var err error
			if low, err = s.collect(i>>bandBits, band, low, end); err != nil {
				return err
			}
			if err := s.emitKeys(); err != nil {
				return err
			}
		}
	}
	return emit(s.pending)
}

// collect leaves in s.keys, sorted, the band's keys from low up to the returned
// bound, which is end unless they would be too many.
func (s *sorter) collect(layer, band, low, end uint64) (uint64, error) {
	s.keys = s.keys[:0]
	withExtraLine := uint64(s.lines) % s.placement.dots // the dots below this number have an extra line
	for first, last := range s.placement.numbersInBand(band) {
		for ; first < last; first += dotsPerBatch {
			if err := s.stopped(); err != nil {
				return 0, err
			}
			numbers := s.batch.numberRange(first, last)
			if s.placement.mural {
				numbers = s.placement.keepInLayer(numbers, s.major, layer)
			}
			dots := s.batch.place(s.placement, numbers)
			n := len(s.keys)
			keys := s.keys[:n+len(dots)]
			for i, d := range dots {
				if s.major == paper.X {
					d.X, d.Y = d.Y, d.X
				}
				key := uint64(d.Y)<<32 | uint64(d.X)<<1 | isBelow(numbers[i], withExtraLine)&1
				keys[n] = key
				n += int(isBelow(key, end) &^ isBelow(key, low) & 1)
			}
			if s.keys = keys[:n]; n > s.maxKeys {
				s.sort()
				s.keys, end = s.keys[:n/2], s.keys[n/2]
			}
		}
	}
	s.sort()
	return end, nil
}

// sort is a radix sort that skips the bits in which all keys agree.
func (s *sorter) sort() {
	const digitBits = 11
	if len(s.keys) < 1<<digitBits {
		slices.Sort(s.keys)
		return
	}
	from, to := s.keys, s.spare[:len(s.keys)]
	var differing uint64
	for _, key := range from {
		differing |= key ^ from[0]
	}
	for differing &^= 1; differing != 0; from, to = to, from {
		shift := bits.TrailingZeros64(differing) & 63
		differing &^= (1<<digitBits - 1) << shift
		var next [1 << digitBits]int32
		for _, key := range from {
			next[lowBits(key>>shift, digitBits)]++
		}
		var sum int32
		for digit, count := range next {
			next[digit], sum = sum, sum+count
		}
		for _, key := range from {
			at := &next[lowBits(key>>shift, digitBits)]
			to[*at] = key
			*at++
		}
	}
	s.keys, s.spare = from, to
}

// emitKeys emits the lines of the collected dots in whole batches. The rest stays pending.
func (s *sorter) emitKeys() error {
	linesPerDot := uint64(s.lines) / s.placement.dots
	for _, key := range s.keys {
		d := paper.Dot{X: int32(uint32(key) >> 1), Y: int32(key >> 32)}
		if s.major == paper.X {
			d.X, d.Y = d.Y, d.X
		}
		for range linesPerDot + key&1 {
			if len(s.pending) == dotsPerBatch {
				if err := s.emit(s.pending); err != nil {
					return err
				}
				s.pending = s.pending[:0]
			}
			s.pending = append(s.pending, d)
		}
	}
	return nil
}
