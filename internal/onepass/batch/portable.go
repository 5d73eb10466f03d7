package batch

import (
	"encoding/binary"
	"math/bits"

	"github.com/foldhex/foldhex/paper"
)

const eachByte = 0x0101010101010101

// parseWords adds dots until the batch has limit, reading eight digits at once as one 64-bit
// word. It takes numbers of up to ten digits, and leaves the last few lines of text.
func (b *Batch) parseWords(text []byte, limit int) (rest []byte) {
	const reach = 32 // more than the longest line that it takes, and its look ahead
	n := b.n
	for ; n < limit && len(text) >= reach; n++ {
		line := (*[reach]byte)(text)
		x, comma := eightDigits(binary.LittleEndian.Uint64(line[:]))
		if comma == 8 {
			x, comma = twoMore(line, x, comma)
		}
		y, end := eightDigits(binary.LittleEndian.Uint64(line[comma%16+1:]))
		if comma == 0 || end == 0 || line[comma%reach] != ',' {
			break
		}
		if end += comma + 1; end == comma+9 {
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
	// A byte above 9 has its top bit set already, or gets it from the addition.
	digits = uint(bits.TrailingZeros64((word+0x76*eachByte|word)&(0x80*eachByte))) / 8
	word <<= -(8 * digits) % 64
	// Join neighbours, then pairs, then fours.
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32, digits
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
	for i := 0; i+4 <= len(dots); i += 4 {
		four := (*[4]paper.Dot)(dots[i:])
		if xs := lines[paper.X]; len(xs) > 0 {
			four[0].X, four[1].X, four[2].X, four[3].X = foldFour(xs, four[0].X, four[1].X, four[2].X, four[3].X)
		}
		if ys := lines[paper.Y]; len(ys) > 0 {
			four[0].Y, four[1].Y, four[2].Y, four[3].Y = foldFour(ys, four[0].Y, four[1].Y, four[2].Y, four[3].Y)
		}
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

func foldFour(lines []int32, a, b, c, d int32) (_, _, _, _ int32) {
	for _, line := range lines {
		a, b, c, d = 2*min(a, line)-a, 2*min(b, line)-b, 2*min(c, line)-c, 2*min(d, line)-d
	}
	return a, b, c, d
}
