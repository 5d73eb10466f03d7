package inputs

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"github.com/foldhex/foldhex/paper"
)

const (
	maxDotBytes = len("2147483647,2147483647\n")
	wordBytes   = 8
	asciiZeros  = 0x3030303030303030
)

// A digitTable holds the four decimal digits of each index, one a byte, the
// first in the lowest.
type digitTable [1e4]uint32

var digitsOf = sync.OnceValue(func() *digitTable {
	var table digitTable
	for i := range uint32(len(table)) {
		table[i] = i/1000 | i/100%10<<8 | i/10%10<<16 | i%10<<24
	}
	return &table
})

// formatDots writes a line for each dot into buf, which needs room for
// wordBytes more than the longest text. Formatting is most of the generator's
// work, and strconv would branch on the length of every number.
func formatDots(buf []byte, dots []paper.Dot) []byte {
	table := digitsOf()
	n := 0
	for _, d := range dots {
		if max(d.X, d.Y) < 1e8 {
			n = putTrimmed(buf, n, table.eight(uint32(d.X)))
			buf[n] = ','
			n = putTrimmed(buf, n+1, table.eight(uint32(d.Y)))
		} else {
			n = table.putLong(buf, n, uint32(d.X))
			buf[n] = ','
			n = table.putLong(buf, n+1, uint32(d.Y))
		}
		buf[n] = '\n'
		n++
	}
	return buf[:n]
}

// eight returns the eight digits of v, which is below 1e8.
func (t *digitTable) eight(v uint32) uint64 {
	return uint64(t[v/1e4]) | uint64(t[v%1e4])<<32
}

// putTrimmed stores eight digits at buf[n:], less their leading zeros, and
// returns where they end.
func putTrimmed(buf []byte, n int, digits uint64) int {
	skip := bits.TrailingZeros64(digits|1<<56) & 56 // the last digit always stays
	binary.LittleEndian.PutUint64(buf[n:n+wordBytes:n+wordBytes], digits>>skip|asciiZeros)
	return n + wordBytes - skip>>3
}

// putLong stores any v at buf[n:] and returns where it ends.
func (t *digitTable) putLong(buf []byte, n int, v uint32) int {
	if v < 1e8 {
		return putTrimmed(buf, n, t.eight(v))
	}
	n = putTrimmed(buf, n, uint64(t[v/1e8])<<32)
	binary.LittleEndian.PutUint64(buf[n:n+wordBytes:n+wordBytes], t.eight(v%1e8)|asciiZeros)
	return n + wordBytes
}
