package simd

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/foldhex/foldhex/paper"
)

const eachByte = 0x0101010101010101

// parseShortWords adds dots whose numbers have up to four digits. Both fit one 64-bit word,
// and are converted together. It leaves the last few lines of text.
func (b *Batch) parseShortWords(text []byte) (rest []byte) {
	n := uint(b.n)
	text = slices.Clip(text) // Length and capacity then share a register.
	for ; n < Cap && len(text) > 16; n++ {
		// The next line waits for this search alone. Of the bytes allowed, only CR and LF lack bit 5.
		const shortest = 3
		lineEnds := ^binary.LittleEndian.Uint64(text[shortest:]) & (0x20 * eachByte)
		end := shortest + uint(bits.TrailingZeros64(lineEnds|1<<63))/8
		// Of the bytes allowed, only digits have bit 4.
		comma := uint(bits.TrailingZeros32(^binary.LittleEndian.Uint32(text)&0x10101010)) / 8
		if (comma-1)|(end-comma-2) > 3 || text[comma] != ',' {
			break
		}
		line := (*[16]byte)(text)
		x, y := binary.LittleEndian.Uint32(text)^0x30303030, binary.LittleEndian.Uint32(line[comma+1:])^0x30303030
		both := uint64(x*toTop[comma]) | uint64(y*toTop[(end-comma-1)%8])<<32
		if aboveNine(both) != 0 {
			break
		}
		both = joinFours(both)
		b.dots[n] = paper.Dot{X: int32(both), Y: int32(both >> 32)}
		if line[end] == '\n' {
			text = text[end+1:]
		} else if line[end] == '\r' && line[end+1] == '\n' {
			text = text[end+2:]
		} else {
			break
		}
	}
	b.n = int(n)
	return text
}

// toTop has the factor that moves so many low bytes of 32 bits to the top. On x86 that is cheaper than a shift.
var toTop = [8]uint32{1: 1 << 24, 2: 1 << 16, 3: 1 << 8, 4: 1}

// aboveNine flags the first byte above 9: it has its top bit set already, or gets it from the addition.
func aboveNine(word uint64) uint64 { return (word + 0x76*eachByte | word) & (0x80 * eachByte) }

// joinFours joins neighbouring digits and then their pairs, which leaves a number in each half.
func joinFours(word uint64) uint64 {
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	return word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
}

// parseWords adds dots until the batch has limit, reading eight digits at once as one 64-bit
// word. It takes numbers of up to ten digits and a space after the comma, and leaves the last few lines of text.
func (b *Batch) parseWords(text []byte, limit int) (rest []byte) {
	const reach = 32 // more than the longest line that it takes, and its look ahead
	n := b.n
	for ; n < limit && len(text) >= reach; n++ {
		line := (*[reach]byte)(text)
		x, comma := eightDigits(binary.LittleEndian.Uint64(line[:]))
		if comma == 8 {
			x, comma = twoMore(line, x, comma)
		}
		start := comma%16 + 1
		if line[start] == ' ' {
			start++
		}
		y, end := eightDigits(binary.LittleEndian.Uint64(line[start:]))
		if comma == 0 || end == 0 || line[comma%reach] != ',' {
			break
		}
		if end += start; end == start+8 {
			y, end = twoMore(line, y, end)
		}
		if line[end%reach] == '\r' {
			end++
		}
		if line[end%reach] != '\n' || x|y > paper.MaxCoordinate {
			break
		}
		b.dots[n] = paper.Dot{X: int32(x), Y: int32(y)}
		text = text[end+1:]
	}
	b.n = n
	return text
}

// eightDigits returns the value and the number of the digits that word starts with.
func eightDigits(word uint64) (value uint64, digits uint) {
	word ^= '0' * eachByte
	digits = uint(bits.TrailingZeros64(aboveNine(word))) / 8
	return joinFours(word<<(-(8*digits)%64)) * (10000<<32 + 1) >> 32, digits
}

// twoMore continues a number with the ninth and tenth digit, where it has them.
func twoMore(line *[32]byte, value uint64, at uint) (_ uint64, end uint) {
	for end = at; end < at+2 && line[end%32]-'0' <= 9; end++ {
		value = value*10 + uint64(line[end%32]-'0')
	}
	return value, end
}

// placePortable folds dots, numbers their cells, and returns how far they lie from the
// box's corner at most. One that lies before the corner wraps round to a great distance.
func placePortable(dots []paper.Dot, cells []uint32, lines *Lines, box *Box) (farX, farY uint32) {
	// Four dots at a time, since each fold has to wait for the one before.
	for i, xs := 0, lines.steps[paper.X]; len(xs) > 0 && i+4 <= len(dots); i += 4 {
		d := dots[i : i+4 : i+4]
		d[0].X, d[1].X, d[2].X, d[3].X = foldFour(xs, d[0].X, d[1].X, d[2].X, d[3].X)
	}
	for i, ys := 0, lines.steps[paper.Y]; len(ys) > 0 && i+4 <= len(dots); i += 4 {
		d := dots[i : i+4 : i+4]
		d[0].Y, d[1].Y, d[2].Y, d[3].Y = foldFour(ys, d[0].Y, d[1].Y, d[2].Y, d[3].Y)
	}
	corner, width := box.Corner, box.Width
	cells = cells[:len(dots)]
	for i, d := range dots {
		x, y := uint32(d.X-corner.X), uint32(d.Y-corner.Y)
		farX, farY = max(farX, x), max(farY, y)
		cells[i] = y*width + x
	}
	return farX, farY
}

// foldFour takes the lower of each coordinate and its mirror image, which needs 64 bits.
// Inlined, its loop would run out of registers.
//
//go:noinline
func foldFour(steps []step, v0, v1, v2, v3 int32) (_, _, _, _ int32) {
	a, b, c, d := int64(v0), int64(v1), int64(v2), int64(v3)
	for _, s := range steps {
		twice := 2 * int64(s.line)
		a, b, c, d = min(a, twice-a), min(b, twice-b), min(c, twice-c), min(d, twice-d)
		if s.period > 0 {
			a, b, c, d = s.wave(a), s.wave(b), s.wave(c), s.wave(d)
		}
	}
	return int32(a), int32(b), int32(c), int32(d)
}
