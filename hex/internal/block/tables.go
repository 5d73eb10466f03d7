package block

// Every byte that the kernels take has a low nibble of its own, so each table has 16 entries
// and a vector's worth of look-ups is one shuffle. The assembly reads these variables.

// A pair's index is the sum of what its first and its second byte stand for.
const (
	afterN, afterS, afterSide, afterGap = 0, 4, 8, 12
	thenE, thenW, thenGap, thenNS       = 0, 1, 2, 3
)

// invalid is a count that four valid pairs cannot add up to.
const invalid = 0x10

var (
	// By a byte's low nibble:
	canonical [16]byte // the one valid byte that has it
	asFirst   [16]byte
	asSecond  [16]byte

	// By a pair's index:
	pairStep  [16]byte // q+1 in the low nibble, r+1 in the high
	pairCount [16]byte // 1 for a move, 0 for none, or invalid
	pairSlot  [16]byte // a move's number from 1, or 0

	// By a move's number:
	slotQ, slotR [16]int8
)

func init() {
	define := func(bytes string, first, second byte) {
		for _, c := range []byte(bytes) {
			canonical[c%16], asFirst[c%16], asSecond[c%16] = c, first, second
		}
	}
	define("n", afterN, thenNS)
	define("s", afterS, thenNS)
	define("e", afterSide, thenE)
	define("w", afterSide, thenW)
	define(",; \t\"\r\n", afterGap, thenGap)

	for pair := range pairCount {
		pairStep[pair], pairCount[pair] = 0x11, invalid
	}
	for _, pair := range []byte{afterSide + thenGap, afterGap + thenGap, afterGap + thenNS} {
		pairCount[pair] = 0
	}
	for i, move := range []struct{ pair, q, r int8 }{
		{afterN + thenGap, 0, -1}, {afterN + thenE, 1, -1}, {afterS + thenE, 1, 0},
		{afterS + thenGap, 0, 1}, {afterS + thenW, -1, 1}, {afterN + thenW, -1, 0},
	} {
		pairStep[move.pair], pairCount[move.pair] = byte(move.q+1)|byte(move.r+1)<<4, 1
		pairSlot[move.pair], slotQ[i+1], slotR[i+1] = byte(i+1), move.q, move.r
	}
	initPortable()
}
