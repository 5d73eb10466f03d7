package block

// Without vectors, one 64-bit word is the vector: a look-up gives several small
// numbers side by side, and one addition adds them all.

const (
	fieldBits = 10
	fieldMask = 1<<fieldBits - 1
	sixOnes   = (1<<(6*fieldBits) - 1) / fieldMask
)

var (
	// nibbles maps a valid byte to its low nibble, and others to one that no valid byte has.
	nibbles [256]uint8
	// Both are indexed by two nibbles.
	totalFields [256]uint64 // q+1, r+1, moves, invalid pairs
	reachFields [256]uint64 // q, -q, r, -r, q+r, -(q+r)
)

func initPortable() {
	const unused = 0xf
	for c := range nibbles {
		nibbles[c] = unused
		if canonical[c%16] == byte(c) {
			nibbles[c] = byte(c % 16)
		}
	}
	for i := range totalFields {
		first, second := i/16, i%16
		pair := asFirst[first] + asSecond[second]
		q, r := int64(slotQ[pairSlot[pair]]), int64(slotR[pairSlot[pair]])
		totalFields[i] = pack(q+1, r+1, int64(pairCount[pair]))
		if second == unused || pairCount[pair] == invalid {
			totalFields[i] = pack(0, 0, 0, 1)
		}
		reachFields[i] = pack(q, -q, r, -r, q+r, -q-r)
	}
}

// pack sets numbers side by side. A negative one borrows from its neighbour until it is
// added to a field large enough to pay for it.
func pack(fields ...int64) (word uint64) {
	for i, f := range fields {
		word += uint64(f) << (i * fieldBits)
	}
	return word
}

func field(word uint64, i int) int32 { return int32(word >> (i * fieldBits) & fieldMask) }

func portableTotals(text []byte, totals []Total) bool {
	total := totals[0]
	for i := range totals[1:] {
		block := (*Text)(text[i*Size:])
		var sum uint64
		last := nibbles[block[0]]
		for at := 0; at < Size; at += 4 {
			a, b, c, d := nibbles[block[at+1]], nibbles[block[at+2]], nibbles[block[at+3]], nibbles[block[at+4]]
			sum += totalFields[last<<4|a] + totalFields[a<<4|b] + totalFields[b<<4|c] + totalFields[c<<4|d]
			last = d
		}
		if field(sum, 3) != 0 {
			return false
		}
		total.Q += field(sum, 0) - Size
		total.R += field(sum, 1) - Size
		total.Moves += field(sum, 2)
		totals[i+1] = total
	}
	return true
}

func portableReaches(texts []*Text, reaches []Reach) {
	const (
		bias  = Size / 2 // keeps the fields positive
		guard = sixOnes << (fieldBits - 1)
	)
	for i, block := range texts {
		at, highest := uint64(bias*sixOnes), uint64(bias*sixOnes)
		for slot := 0; slot < Size-2; slot += 2 {
			a, b, c := block[slot], block[slot+1], block[slot+2]
			at += reachFields[a<<4|b&15] + reachFields[b<<4|c&15]
			// A field's top bit survives the subtraction unless the field has set a record,
			// and a record is only ever beaten by 1.
			highest += (guard &^ (highest + (guard - at))) >> (fieldBits - 1)
		}
		for side := range 6 {
			reaches[i][side] = int8(field(highest, side) - bias)
		}
	}
}
