package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The AVX2 parser for any coordinate, a space after the comma, and mixed line ends. It takes two steps:
// one checks the text and copies the sixteen bytes that end each number to a slot, and the other converts the slots.

const (
	mostDots   = window / 4
	wideDigits = 16
)

// masks has a bit for each byte of a window.
type masks struct{ nonDigit, comma, lf, cr, space reg.GPVirtual }

// check jumps to "done" unless the bytes up to offset last are lines of the form digits,digits.
// It returns a bit for the byte after each number.
func (m masks) check(last reg.Register) (ends reg.GPVirtual) {
	Comment("Only digits, commas, LF, and CR before LF.")
	ANDQ(shifted(SHRQ, m.lf, 1), m.cr)
	delimiters := copyOf(m.comma)
	ORQ(m.lf, delimiters)
	bad := copyOf(m.cr)
	ORQ(delimiters, bad)
	Comment("And a space after a comma.")
	ANDQ(shifted(SHLQ, m.comma, 1), m.space)
	ORQ(m.space, bad)
	XORQ(m.nonDigit, bad)

	Comment("Commas and LFs take turns: only then does each LF pay the borrow of one comma.")
	turns := copyOf(m.lf)
	SUBQ(m.comma, turns)
	ANDQ(delimiters, turns)
	XORQ(m.comma, turns)
	ORQ(turns, bad)

	Comment("No number is empty.")
	ends, empty := GP64(), GP64()
	ANDNQ(m.nonDigit, shifted(SHLQ, m.cr, 1), ends)
	XORQ(m.space, ends)
	LEAQ(Mem{Base: m.nonDigit, Index: m.nonDigit, Scale: 1, Disp: 1}, empty)
	ANDQ(ends, empty)
	ORQ(empty, bad)

	Commentf("None has more than %d digits.", wideDigits)
	broken := copyOf(m.nonDigit)
	for shift := 1; shift < wideDigits; shift *= 2 {
		ORQ(shifted(SHRQ, broken, shift), broken)
	}
	ORQ(shifted(SHRQ, m.nonDigit, wideDigits), broken)
	NOTQ(broken)
	ORQ(broken, bad)

	span := GP64()
	LEAQ(Mem{Base: last, Disp: 1}, span)
	BZHIQ(span, bad, bad)
	JNZ(LabelRef("done"))
	return ends
}

// gatherWideAVX2 writes the first step.
func gatherWideAVX2() {
	const slotBits = 5
	s, loop := avx2, beginParse("gatherWideAVX2", window, mostDots)
	// Adding this moves the digits to the lowest signed values, so one comparison finds them.
	toLowest, highestDigit := s.splatByte(0x80-'0'), s.splatByte(0x80+9)
	comma, lf, cr, space := s.splatByte(','), s.splatByte('\n'), s.splatByte('\r'), s.splatByte(' ')

	loop.top()
	halves := [2]vector{s.load(Mem{Base: loop.text}), s.load(Mem{Base: loop.text, Disp: s.bytes})}
	bitsOf := func(test func(text vector) vector) reg.GPVirtual {
		bits := [2]reg.GPVirtual{GP64(), GP64()}
		for i, text := range halves {
			VPMOVMSKB(test(text), bits[i].As32())
		}
		SHLQ(U8(32), bits[1])
		ORQ(bits[1], bits[0])
		return bits[0]
	}
	equal := func(b vector) reg.GPVirtual { return bitsOf(func(v vector) vector { return s.apply(VPCMPEQB, b, v) }) }
	m := masks{lf: equal(lf), comma: equal(comma), cr: equal(cr)}
	m.nonDigit = bitsOf(func(v vector) vector { return s.apply(VPCMPGTB, highestDigit, s.apply(VPADDB, toLowest, v)) })
	m.space = equal(space)
	last := lastOf(m.lf)
	ends := m.check(last)
	dots := GP64()
	POPCNTQ(m.lf, dots)

	Comment("Copy more dots than there may be, which is cheaper than a mispredicted branch.")
	to := shifted(SHLQ, loop.filled, slotBits)
	ADDQ(loop.out, to)
	for i := range mostDots {
		if i == 3 || i == 4 || i == 6 || i == 8 || i == 12 {
			CMPQ(dots, U8(i))
			JBE(LabelRef("copied"))
		}
		for half := range 2 {
			number := XMM()
			VMOVDQU(Mem{Base: loop.text, Index: takeLowest(ends), Scale: 1, Disp: -wideDigits}, number)
			VMOVDQU(number, Mem{Base: to, Disp: i<<slotBits + wideDigits*half})
		}
	}
	Label("copied")
	loop.next(dots, last)
	loop.end()
}

// takeLowest clears the lowest bit, and returns its position, or 64 if there is none.
func takeLowest(bits reg.Register) reg.Register {
	position := GP64()
	TZCNTQ(bits, position)
	BLSRQ(bits, bits)
	return position
}

// convertWideAVX2 writes the second step, which reports a number that is too large.
func convertWideAVX2() {
	s := avx2
	TEXT("convertWideAVX2", NOSPLIT, "func(out *uint64, slots *uint64, dots int) (ok bool)")
	out, slots, dots := param("out"), param("slots"), param("dots")
	j, zeroDigit, digitBit, allOnes := newJoiner(s, 8), s.splatByte('0'), s.splatByte(0x10), s.splatByte(0xff)
	wide, all := newWideJoiner(s), s.zero()
	reverse := s.eachLane(pattern(16, func(i int) int { return 15 - i }))
	toDots := s.load(constant([]byte{0: 0, 4: 4, 8: 2, 12: 6, 31: 0}))
	fourDigits := func(at int) vector {
		text := s.apply(VPSHUFB, reverse, s.load(Mem{Base: slots, Disp: at}))
		Comment("Only digits have bit 4 here. Taking 1 from the others' flags sets all bits below the first.")
		keep := s.apply(VPADDQ, allOnes, s.apply(VANDNPS, digitBit, text))
		digits := s.apply(VANDPS, keep, s.apply(VPSUBUSB, zeroDigit, text))
		Comment("The second eight bytes count only if the first eight are all digits.")
		return j.join(s.apply(VANDPS, s.apply(VPUNPCKLQDQ, s.apply(VPCMPEQQ, allOnes, keep), allOnes), digits))
	}
	Label("dots")
	numbers := wide.sixteenDigits(j.eightDigits(fourDigits(0), fourDigits(s.bytes)))
	VORPS(numbers, all, all)
	VMOVUPS(s.apply(VPERMD, numbers, toDots).AsX(), Mem{Base: out})
	ADDQ(U8(2*s.bytes), slots)
	ADDQ(U8(16), out)
	SUBQ(U8(2), dots)
	JG(LabelRef("dots"))

	s.returnIsZero(s.apply(VANDPS, wide.tooLarge, all))
}
