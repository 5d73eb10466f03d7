package sparse

import (
	"math/bits"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

// A key is a dot packed into one integer.
type key interface{ uint32 | uint64 }

// A layout packs the dots of a box into keys: the row above the column,
// both counted from the box's corner, in as few bits as the box needs.
type layout struct {
	corner       paper.Dot
	xBits, yBits uint8
}

func layoutOf(box bounds.Box) layout {
	width := func(s bounds.Span) uint8 { return uint8(bits.Len32(uint32(s.High - s.Low))) }
	return layout{paper.Dot{X: box.X.Low, Y: box.Y.Low}, width(box.X), width(box.Y)}
}

func (l layout) keyBits() int { return int(l.xBits + l.yBits) }

// Masking a shift, here and elsewhere, spares the compiler's check for one that is too long.
func (l layout) pack(d paper.Dot) uint64 {
	return uint64(uint32(d.Y-l.corner.Y))<<(l.xBits&63) | uint64(uint32(d.X-l.corner.X))
}

func (l layout) unpack(k uint64) paper.Dot {
	shift := l.xBits & 63
	return paper.Dot{X: l.corner.X + int32(k&(1<<shift-1)), Y: l.corner.Y + int32(k>>shift)}
}
