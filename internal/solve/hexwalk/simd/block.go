// Package simd holds the kernels that read a hex walk.
//
// A byte and its successor decide both whether the text is valid and which step is taken,
// so no kernel looks for where a move starts or ends:
//
//	text     n   e   ,   s   ,   n   w   ,
//	pair     ne  e,  ,s  s,  ,n  nw  w,
//	q        +1           0      -1
//	r        -1          +1       0
//	moves     1           1       1
//
// [Text.Load] checks every pair and sums these rows over blocks, which gives each block's end point.
// [Text.Extent] follows the walk inside the few blocks that may hold the furthest point.
// [Moves] lists the moves instead, for the general reader.
//
// The kernels take moves in either case between any separators and line ends, and decline the rest.
package simd

import (
	"unsafe"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/scan"
)

// Size is the number of pairs in a block. At most half of them are moves,
// so every position before the block's end is within a signed byte of its start.
const Size = 256

// MaxBlocks is the number of blocks in the longest text.
const MaxBlocks = scan.ChunkSize / Size

// A block's last byte is the next block's first.
type block [Size + 1]byte

// A Total is the sum of some moves.
type Total struct {
	Q, R, Moves int32
	_           int32 // A total fills a vector lane.
}

// A Text is a part of a walk, divided into blocks. It can be loaded again and again.
type Text struct {
	kernel kernel.Kernel
	bytes  []byte
	whole  int   // the blocks that lie inside bytes
	tail   block // one more block: the rest of bytes, padded with commas
	totals [MaxBlocks + 1]Total
}

const (
	commas16 = ",,,,,,,,,,,,,,,,"
	commas64 = commas16 + commas16 + commas16 + commas16
	commas   = commas64 + commas64 + commas64 + commas64 + ","
)

// Load sums the blocks of at most [scan.ChunkSize] bytes, which t keeps until [Text.Unload].
// It reports whether they hold nothing but moves and separators. If not, t has no meaning.
func (t *Text) Load(k kernel.Kernel, bytes []byte) bool {
	t.kernel, t.bytes, t.whole = k, bytes, max(len(bytes)-1, 0)/Size
	rest := copy(t.tail[:], bytes[t.whole*Size:])
	copy(t.tail[rest:], commas)

	// A kernel may leave the first or the last byte that it is given unchecked.
	// The last of the whole blocks is the first of the tail, which ends with a comma.
	if len(bytes) > 0 && (!isValid(bytes[0]) || pairStep[pairIndex(',', bytes[0])] == invalid) {
		return false
	}
	if t.whole > 0 && !sumBlocks(k, bytes[:t.whole*Size+1], t.totals[:t.whole+1]) {
		return false
	}
	return sumBlocks(k, t.tail[:], t.totals[t.whole:t.whole+2])
}

// Unload lets go of the bytes.
func (t *Text) Unload() { t.bytes = nil }

// Blocks returns the number of blocks, which is at least 1.
func (t *Text) Blocks() int { return t.whole + 1 }

// Totals returns the sum of the moves before each block, and then that of all.
func (t *Text) Totals() []Total { return t.totals[:t.whole+2] }

func (t *Text) block(i int) *block {
	if i >= t.whole {
		return &t.tail
	}
	return (*block)(t.bytes[i*Size:])
}

// An Extent bounds a part of a walk, as seen from the start of its text:
// the greatest q, -q, r, -r, q+r and -(q+r).
type Extent [6]int32

// Lanes is the most blocks that a kernel of [Text.Extent] takes at once.
const Lanes = 4

// Extent returns the extent of the text's start and of the listed blocks, whose number is a
// multiple of [Lanes]. It leaves aside each block's last two pairs: a move there leads to the
// block's end, which [Text.Totals] has.
func (t *Text) Extent(blocks []uint16) (e Extent) {
	if len(blocks)%Lanes != 0 {
		panic("simd: the number of blocks is no multiple of Lanes")
	}
	if len(blocks) > 0 {
		t.extend(&e, blocks)
	}
	return e
}

// A reach is the extent of one block, as seen from its own start.
type reach [len(Extent{})]int8

// include widens e to a block that starts after the moves of before.
func (e *Extent) include(before *Total, r *reach) {
	e[0] = max(e[0], int32(r[0])+before.Q)
	e[1] = max(e[1], int32(r[1])-before.Q)
	e[2] = max(e[2], int32(r[2])+before.R)
	e[3] = max(e[3], int32(r[3])-before.R)
	e[4] = max(e[4], int32(r[4])+before.Q+before.R)
	e[5] = max(e[5], int32(r[5])-before.Q-before.R)
}

// Moves lists the moves of the blocks from..to-1, numbered clockwise from 0 for north.
// It overwrites buf, which needs [Size] elements for each block, since kernels store whole vectors.
func Moves[Move ~uint8](t *Text, from, to int, buf []Move) []Move {
	_ = buf[(to-from)*Size-1]
	out, n := unsafe.Slice((*byte)(unsafe.Pointer(&buf[0])), len(buf)), 0
	if end := min(to, t.whole); from < end {
		n = listMoves(t.kernel, t.bytes[from*Size:end*Size+1], out)
	}
	if from <= t.whole && t.whole < to {
		n += listMoves(t.kernel, t.tail[:], out[n:])
	}
	return buf[:n]
}
