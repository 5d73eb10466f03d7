package reader

import (
	"context"
	"errors"
	"slices"
	"sort"

	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// ErrNoRoom is the error for a sheet that does not fit in memory.
var ErrNoRoom = errors.New("no room for the sheet")

// Sheet parses a whole input, and also returns the bytes that it allocated for the dots.
//
// Before it allocates, it asks fits whether there is room for so many bytes in all, and for
// solving so many dots. It stops with [ErrNoRoom] as soon as the dots that it has read leave none.
// The dots of a small sheet are put into buffer, which may be nil.
func Sheet(ctx context.Context, source *scan.Source, buffer []paper.Dot,
	fits func(bytes, dots int64) bool) (paper.Sheet, int64, error) {
	list := dotList{buffer: buffer, fits: fits, unread: source.Size()}
	folds, err := read(ctx, source, fastest, list.add)
	if err != nil {
		return paper.Sheet{}, 0, err
	}
	dots, allocated := list.last, list.capacity
	if len(list.full) > 0 {
		dots, allocated = slices.Concat(append(list.full, dots)...), allocated+list.count
	}
	return paper.Sheet{Dots: dots, Folds: folds}, allocated * dotBytes, nil
}

const dotBytes = 8

// A dotList collects dots in blocks. The first is sized from the input's length, and is usually
// the only one. Several are joined once, at the end, where a growing slice would be copied many times.
type dotList struct {
	full     [][]paper.Dot
	last     []paper.Dot
	buffer   []paper.Dot // serves as the first block if it is large enough
	count    int64       // of dots
	capacity int64       // of all blocks
	unread   int64       // bytes; negative for a stream
	fits     func(bytes, dots int64) bool
}

func (l *dotList) add(dots []paper.Dot, bytes int) error {
	l.unread -= int64(bytes)
	if n := int64(len(dots)); len(l.last)+len(dots) > cap(l.last) {
		size := l.blockSize(n, max(0, l.unread)*n/int64(bytes))
		if size < n {
			return ErrNoRoom
		}
		if l.count > 0 {
			l.full = append(l.full, l.last)
		}
		if l.capacity += size; l.count == 0 && size <= int64(cap(l.buffer)) {
			l.last = l.buffer[:0:size]
		} else {
			l.last = make([]paper.Dot, 0, size)
		}
	}
	l.last, l.count = append(l.last, dots...), l.count+int64(len(dots))
	return nil
}

// blockSize returns the size of a block for n dots and those that seem to follow. A guess is no
// reason to refuse, so a block that would not fit is cut to the largest that does.
func (l *dotList) blockSize(n, following int64) int64 {
	const (
		margin = 32 // A guess may be one part in so many too low.
		// Without a guess, blocks double up to this many dots, which bounds the unused end of the last.
		maxDoubled = 1 << 18
	)
	size := n + max(following+following/margin, min(l.count, maxDoubled))
	if l.hasRoom(size) {
		return size
	}
	return int64(sort.Search(int(size), func(i int) bool { return !l.hasRoom(int64(i) + 1) }))
}

// hasRoom reports whether one more block of that size can be filled, joined to the others and solved.
func (l *dotList) hasRoom(size int64) bool {
	dots, allocated := l.count+size, l.capacity+size
	if l.count > 0 {
		allocated += dots
	}
	return l.fits(allocated*dotBytes, dots)
}
