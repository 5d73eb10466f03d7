package inputs

import (
	"math/bits"
	"sync"

	"github.com/foldhex/foldhex/paper"
)

const (
	maxDotBytes = len("2147483647,2147483647\n")
	// numberSpace is what a number is stored in: twelve digits and the delimiter after them.
	numberSpace = 13
)

// A digitTable holds what formatting a number looks up.
type digitTable struct {
	four [1e4][4]byte // the digits of each index, with leading zeros
	// Numbers of one length in bits have at most two lengths in digits. Adding the entry for its
	// bits to a number carries exactly for the longer ones, and leaves the length above bit 32.
	length [33]uint64
}

var digitsOf = sync.OnceValue(func() *digitTable {
	var t digitTable
	for i := range t.four {
		t.four[i] = [4]byte{'0' + byte(i/1000), '0' + byte(i/100%10), '0' + byte(i/10%10), '0' + byte(i%10)}
	}
	digits, power := uint64(1), uint64(10)
	for width := range t.length {
		if uint64(1)<<width/2 >= power {
			digits, power = digits+1, 10*power
		}
		t.length[width] = (digits+1)<<32 - min(power, 1<<32)
	}
	return &t
})

// formatDots returns a line for each dot, at the end of buf, which needs room for the longest text and a numberSpace.
//
// Package strconv would branch on the length of every number. Here the text is written
// backwards, each number with leading zeros, which the number before it then overwrites:
//
//	    0 0 0 0 0 0 1 0 \n     first
//	… 0 0 0 0 0 6 ,            then, which leaves 6,10
func formatDots(buf []byte, dots []paper.Dot) []byte {
	t, start := digitsOf(), len(buf)
	put := func(v uint32, delimiter byte) {
		space := (*[numberSpace]byte)(buf[start-numberSpace : start])
		start -= 1 + int((uint64(v)+t.length[bits.Len32(v)])>>32)
		space[12] = delimiter
		*(*[4]byte)(space[8:]) = t.four[v%1e4]
		if v /= 1e4; v >= 1e4 {
			*(*[4]byte)(space[:]) = t.four[v/1e4]
			v %= 1e4
		}
		*(*[4]byte)(space[4:]) = t.four[v]
	}
	for i := len(dots) - 1; i >= 0; i-- {
		put(uint32(dots[i].Y), '\n')
		put(uint32(dots[i].X), ',')
	}
	return buf[start:]
}
