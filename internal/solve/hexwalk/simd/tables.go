package simd

// Every valid byte has a low nibble of its own, which a letter shares with its capital. So a table
// has 16 entries, and a vector's worth of look-ups is one shuffle. The assembly reads these variables.

// A pair's index is the sum of what its first and its second byte stand for.
const (
	afterN, afterS, afterSide, afterGap = 0, 1, 2, 3
	thenE, thenW, thenGap, thenNS       = 0, 4, 8, 12
)

// Flags above the index, where a shuffle ignores them.
const (
	startsMove = 0x10 // in asFirst
	caseBit    = 0x20 // in asSecond of a letter: the bit in which it may differ from canonical
)

const (
	noStep  = 0x11 // the pairStep of a valid pair that is no move
	invalid = 0xff // a pairStep that four valid ones cannot add up to
)

var (
	// By a byte's low nibble:
	canonical [16]byte // the valid byte that has it, in lower case, or one that is not ASCII
	asFirst   [16]byte
	asSecond  [16]byte

	// By a pair's index:
	pairStep [16]byte // q+1 in the low nibble and r+1 in the high, or invalid
)

// AVX-512 has shuffles of 64 entries, which check a pair with two look-ups instead of four.
var (
	// wideFirst is indexed by a byte's low six bits. Bit 0 is set if the byte starts a move, bits 4 and 5
	// hold afterN or its kin, and bits 3, 6 and 7 equal the byte's own only if the byte is valid.
	wideFirst [64]byte
	// wideStep is pairStep by bits 4 and 5 of wideFirst and the second byte's low nibble.
	wideStep [64]byte
)

// In text that is known to be valid, two look-ups and a sum name the move that starts at a byte.
// That sum is its code: 1 to 6, or 0 for none.
const codeN, codeS, codeE, codeW = 1, 4, 1, 2

var (
	// By the low nibble of a pair's first and second byte:
	firstCode  = [16]byte{'n' % 16: codeN, 's' % 16: codeS}
	secondCode = [16]byte{'e' % 16: codeE, 'w' % 16: codeW}

	// By a move's code:
	codeQ, codeR, codeQR [16]int8 // its step in q, r and q+r
	codeMove             [16]byte // its number, clockwise from 0 for north
)

const validBytes = "nNsSeEwW,; \t\"\r\n"

func init() {
	initNibbles()
	initPairs()
	initWide()
}

func initNibbles() {
	for nibble := range canonical {
		canonical[nibble] = 0x80
	}
	define := func(bytes string, first, second byte) {
		for _, c := range []byte(bytes) {
			canonical[c%16], asFirst[c%16], asSecond[c%16] = c, first, second
		}
	}
	define("n", afterN+startsMove, thenNS+caseBit)
	define("s", afterS+startsMove, thenNS+caseBit)
	define("e", afterSide, thenE+caseBit)
	define("w", afterSide, thenW+caseBit)
	define(",; \t\"\r\n", afterGap, thenGap)
}

func initPairs() {
	for pair := range pairStep {
		pairStep[pair] = invalid
	}
	for _, pair := range []byte{afterSide + thenGap, afterGap + thenGap, afterGap + thenNS} {
		pairStep[pair] = noStep
	}
	for number, move := range []struct {
		pair string
		q, r int8
	}{{"n,", 0, -1}, {"ne", 1, -1}, {"se", 1, 0}, {"s,", 0, 1}, {"sw", -1, 1}, {"nw", -1, 0}} {
		first, second := move.pair[0], move.pair[1]
		pairStep[pairIndex(first, second)] = byte(move.q+1) | byte(move.r+1)<<4
		code := codeOf(first, second)
		codeQ[code], codeR[code], codeQR[code], codeMove[code] = move.q, move.r, move.q+move.r, byte(number)
	}
}

func initWide() {
	for i := range byte(len(wideFirst)) {
		wideFirst[i] = ^i & 0x08
		wideStep[i] = pairStep[(i>>4+asSecond[i%16])%16]
	}
	for _, c := range []byte(validBytes) {
		first := asFirst[c%16]
		wideFirst[c%64] = c&0xc8 | first%16<<4 | first/startsMove
	}
}

func isValid(c byte) bool { return (canonical[c%16]^c)&^(asSecond[c%16]&caseBit) == 0 && c < 0x80 }

func pairIndex(first, second byte) byte { return (asFirst[first%16] + asSecond[second%16]) % 16 }

func codeOf(first, second byte) byte { return (firstCode[first%16] + secondCode[second%16]) % 16 }
