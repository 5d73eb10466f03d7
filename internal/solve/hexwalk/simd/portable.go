package simd

import (
	"encoding/binary"
	"sync"
)

// Without vectors, one 64-bit word is the vector: a look-up gives several small
// numbers side by side, and one addition adds them all.

const (
	fieldBits = 10
	fieldMask = 1<<fieldBits - 1
	sixOnes   = (1<<(6*fieldBits) - 1) / fieldMask
)

// The tables are indexed by a pair as it stands in the text, and are 0 for an invalid one.
// Only the few entries in use ever reach the cache.
var (
	totalFields [1 << 16]uint64 // q+1, r+1, moves, valid pairs
	reachFields [1 << 16]uint64 // q, -q, r, -r, q+r, -(q+r)
	moveFields  [1 << 16]uint16 // a byte each: the move's number, moves
)

// fieldsOnce puts off filling the tables, whose page faults a run on another kernel need not pay for.
var fieldsOnce sync.Once

func fillFields() {
	for _, first := range []byte(validBytes) {
		for _, second := range []byte(validBytes) {
			if pairStep[pairIndex(first, second)] == invalid {
				continue
			}
			code := codeOf(first, second)
			q, r, moves := int64(codeQ[code]), int64(codeR[code]), int64(min(code, 1))
			i := pairAt([]byte{first, second})
			totalFields[i], reachFields[i] = pack(q+1, r+1, moves, 1), pack(q, -q, r, -r, q+r, -q-r)
			moveFields[i] = uint16(codeMove[code]) | uint16(moves)<<8
		}
	}
}

func pairAt(text []byte) uint16 { return binary.LittleEndian.Uint16(text) }

// pack sets numbers side by side. A negative one borrows from its neighbour until it is
// added to a field large enough to pay for it.
func pack(fields ...int64) (word uint64) {
	for i, f := range fields {
		word += uint64(f) << (i * fieldBits)
	}
	return word
}

func field(word uint64, i int) int32 { return int32(word >> (i * fieldBits) & fieldMask) }

// twoPairs adds the entries for the pairs that start at text[0] and text[1].
func twoPairs[Fields uint16 | uint64](table *[1 << 16]Fields, text []byte) Fields {
	return table[pairAt(text)] + table[pairAt(text[1:])]
}

// sumFields adds up the entries of totalFields for a block.
func sumFields(b *block) (sum uint64) {
	table := &totalFields
	for at := 0; at < Size; at += 16 {
		t := (*[17]byte)(b[at : at+17])
		sum += twoPairs(table, t[0:]) + twoPairs(table, t[2:]) + twoPairs(table, t[4:]) + twoPairs(table, t[6:])
		sum += twoPairs(table, t[8:]) + twoPairs(table, t[10:]) + twoPairs(table, t[12:]) + twoPairs(table, t[14:])
	}
	return sum
}

// portableTotals continues the running sum in totals[0] over the blocks of text, and stores it after each.
func portableTotals(text []byte, totals []Total) bool {
	fieldsOnce.Do(fillFields)
	total := totals[0]
	for i := range totals[1:] {
		sum := sumFields((*block)(text[i*Size:]))
		if field(sum, 3) != Size {
			return false
		}
		total.Q += field(sum, 0) - Size
		total.R += field(sum, 1) - Size
		total.Moves += field(sum, 2)
		totals[i+1] = total
	}
	return true
}

// An extremes follows six coordinates and their records. Each field of lead is a coordinate
// less its record, biased so that its top bit is set just when the record is beaten.
type extremes struct{ lead, records uint64 }

const topBits = sixOnes << (fieldBits - 1)

// after takes two pairs, which hold at most one move, so a record is only ever beaten by 1.
func (c extremes) after(text []byte) extremes {
	lead := c.lead + twoPairs(&reachFields, text)
	beaten := lead & topBits >> (fieldBits - 1)
	return extremes{lead - beaten, c.records + beaten}
}

// portableExtend takes two blocks at a time, since each move has to wait for the one before.
func (t *Text) portableExtend(e *Extent, blocks []uint16) {
	for ; len(blocks) >= 2; blocks = blocks[2:] {
		a, b := twoRecords(t.block(int(blocks[0])), t.block(int(blocks[1])))
		var first, second reach
		for side := range first {
			first[side], second[side] = int8(field(a, side)), int8(field(b, side))
		}
		e.include(&t.totals[blocks[0]], &first)
		e.include(&t.totals[blocks[1]], &second)
	}
}

// twoRecords returns the reach of each block, as fields.
func twoRecords(first, second *block) (uint64, uint64) {
	a := extremes{lead: topBits - sixOnes}
	b := a
	for at := 0; at < Size-2; at += 2 {
		a, b = a.after(first[at:at+3]), b.after(second[at:at+3])
	}
	return a.records, b.records
}

// portableMoves lists the moves of valid blocks, and returns their number.
func portableMoves(text, moves []byte) (n int) {
	for ; len(text) > Size; text = text[Size:] {
		n += blockMoves((*block)(text), (*[Size]byte)(moves[n:]))
	}
	return n
}

// blockMoves stores a number for every two pairs, which hold at most one move.
// The next overwrites it unless there was a move.
func blockMoves(b *block, moves *[Size]byte) int {
	var n uint8
	put := func(entry uint16) {
		moves[n] = byte(entry)
		n += uint8(entry >> 8)
	}
	for at := 0; at < Size; at += 8 {
		t := (*[9]byte)(b[at : at+9])
		put(twoPairs(&moveFields, t[0:]))
		put(twoPairs(&moveFields, t[2:]))
		put(twoPairs(&moveFields, t[4:]))
		put(twoPairs(&moveFields, t[6:]))
	}
	return int(n)
}
