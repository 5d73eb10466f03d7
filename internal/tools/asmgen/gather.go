package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// AVX2 cannot move bytes freely across a vector, so its parsers take two steps: one checks
// the text and copies each dot's bytes to a slot, and the other converts the slots.

const (
	slotSize = 16
	mostDots = window / 4
)

// masks has a bit for each byte of a window. Only a parser that takes a space after a comma has that mask.
type masks struct{ nonDigit, comma, lf, cr, space reg.GPVirtual }

// check jumps to "done" unless the bytes up to offset last are lines of the form digits,digits.
// It returns a bit for the byte after each number.
func (m masks) check(last reg.Register, maxDigits int) (ends reg.GPVirtual) {
	Comment("Only digits, commas, LF, and CR before LF.")
	ANDQ(shifted(SHRQ, m.lf, 1), m.cr)
	delimiters := copyOf(m.comma)
	ORQ(m.lf, delimiters)
	bad := copyOf(m.cr)
	ORQ(delimiters, bad)
	if m.space != nil {
		Comment("And a space after a comma.")
		ANDQ(shifted(SHLQ, m.comma, 1), m.space)
		ORQ(m.space, bad)
	}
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
	if m.space != nil {
		XORQ(m.space, ends)
	}
	LEAQ(Mem{Base: m.nonDigit, Index: m.nonDigit, Scale: 1, Disp: 1}, empty)
	ANDQ(ends, empty)
	ORQ(empty, bad)

	Commentf("None has more than %d digits.", maxDigits)
	broken := copyOf(m.nonDigit)
	for shift := 1; shift < maxDigits; shift *= 2 {
		ORQ(shifted(SHRQ, broken, shift), broken)
	}
	ORQ(shifted(SHRQ, m.nonDigit, maxDigits), broken)
	NOTQ(broken)
	ORQ(broken, bad)

	span := GP64()
	LEAQ(Mem{Base: last, Disp: 1}, span)
	BZHIQ(span, bad, bad)
	JNZ(LabelRef("done"))
	return ends
}

// gatherAVX2 writes a first step, in which copyDot copies the next dot of a window to a slot.
func gatherAVX2(name string, maxDigits int, copyDot func(text, commas, ends reg.Register, slot Mem)) {
	s, slotBits := avx2, 4+maxDigits/16
	loop := beginParse(name, window, mostDots)
	// Adding this moves the digits to the lowest signed values, so one comparison finds them.
	toLowest, highestDigit := s.splatByte(0x80-'0'), s.splatByte(0x80+9)
	comma, lf, cr := s.splatByte(','), s.splatByte('\n'), s.splatByte('\r')
	var space vector
	if maxDigits == 16 {
		space = s.splatByte(' ')
	}

	loop.top()
	halves := [2]vector{s.load(Mem{Base: loop.text}), s.load(Mem{Base: loop.text, Disp: s.bytes})}
	bitsOf := func(test func(text, result vector)) reg.GPVirtual {
		bits := [2]reg.GPVirtual{GP64(), GP64()}
		for i, text := range halves {
			result := s.vector()
			test(text, result)
			VPMOVMSKB(result, bits[i].As32())
		}
		SHLQ(U8(32), bits[1])
		ORQ(bits[1], bits[0])
		return bits[0]
	}
	equal := func(b vector) reg.GPVirtual { return bitsOf(func(text, result vector) { VPCMPEQB(b, text, result) }) }
	m := masks{lf: equal(lf), comma: equal(comma), cr: equal(cr)}
	m.nonDigit = bitsOf(func(text, result vector) { VPCMPGTB(highestDigit, s.apply(VPADDB, toLowest, text), result) })
	if space != nil {
		m.space = equal(space)
	}
	last := lastOf(m.lf)
	ends := m.check(last, maxDigits)
	dots := GP64()
	POPCNTQ(m.lf, dots)

	Comment("Copy more dots than there may be, which is cheaper than a mispredicted branch.")
	to := shifted(SHLQ, loop.filled, slotBits)
	ADDQ(loop.out, to)
	for i := range mostDots {
		if i == 8 || i == 12 || maxDigits > 4 && (i == 4 || i == 6) || maxDigits > 8 && i == 3 {
			CMPQ(dots, U8(i))
			JBE(LabelRef("copied"))
		}
		copyDot(loop.text, m.comma, ends, Mem{Base: to, Disp: i << slotBits})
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

// parseLongAVX2 takes numbers of up to eight digits. A slot holds the eight bytes that end each.
func parseLongAVX2() {
	gatherAVX2("gatherLongAVX2", 8, func(text, _, ends reg.Register, slot Mem) {
		for half := range 2 {
			number := takeLowest(ends)
			MOVQ(Mem{Base: text, Index: number, Scale: 1, Disp: -8}, number)
			MOVQ(number, slot.Offset(8*half))
		}
	})

	loop := beginConvert("convertLongAVX2")
	c := newConverter(avx2, 8)
	reverse := c.eachLane(pattern(16, func(i int) int { return i ^ 7 }))
	loop.run(reverse, func(a, b vector) vector { return c.eightDigits(c.fourDigits(a), c.fourDigits(b)) })
}

// parseWideAVX2 takes numbers of up to sixteen digits, and a space after the comma.
// A slot holds the sixteen bytes that end each number, and its second step reports one that is too large.
func parseWideAVX2() {
	gatherAVX2("gatherWideAVX2", 16, func(text, _, ends reg.Register, slot Mem) {
		for half := range 2 {
			number := XMM()
			VMOVDQU(Mem{Base: text, Index: takeLowest(ends), Scale: 1, Disp: -16}, number)
			VMOVDQU(number, slot.Offset(16*half))
		}
	})

	s := avx2
	TEXT("convertWideAVX2", NOSPLIT, "func(out *uint64, slots *uint64, dots int) (ok bool)")
	out, slots, dots := Load(Param("out"), GP64()), Load(Param("slots"), GP64()), Load(Param("dots"), GP64())
	c, wide, all := newConverter(s, 8), newWideJoiner(s), s.zero()
	reverse := c.eachLane(pattern(16, func(i int) int { return 15 - i }))
	toDots := s.load(constant([]byte{0: 0, 4: 4, 8: 2, 12: 6, 31: 0}))
	fourDigits := func(at int) vector {
		digits, keep := c.digits(s.apply(VPSHUFB, reverse, s.load(Mem{Base: slots, Disp: at})))
		Comment("The second eight bytes count only if the first eight are all digits.")
		return c.join(s.apply(VANDPS, s.apply(VPUNPCKLQDQ, s.apply(VPCMPEQQ, c.allOnes, keep), c.allOnes), digits))
	}
	Label("dots")
	numbers := wide.sixteenDigits(c.eightDigits(fourDigits(0), fourDigits(s.bytes)))
	VORPS(numbers, all, all)
	VMOVUPS(s.apply(VPERMD, numbers, toDots).AsX(), Mem{Base: out})
	ADDQ(U8(2*s.bytes), slots)
	ADDQ(U8(16), out)
	SUBQ(U8(2), dots)
	JG(LabelRef("dots"))

	ok := GP8()
	VPTEST(wide.tooLarge, all)
	SETEQ(ok)
	Store(ok, Return("ok"))
	VZEROUPPER()
	RET()
}

// parseShortAVX2 takes numbers of up to four digits. A slot holds the bytes around the comma,
// which halves the copying. x is read backwards from there and y forwards:
//
//	text     \n 3 2 7 , 4 5 \n 1
//	read     7 2 3 \n | 4 5 \n 1
//	digits   7 2 3 0  | 0 0 4 5      y is moved to the top, and has its weights reversed
func parseShortAVX2() {
	const comma = slotSize - 5
	gatherAVX2("gatherShortAVX2", 4, func(text, commas, _ reg.Register, slot Mem) {
		line := XMM()
		VMOVDQU(Mem{Base: text, Index: takeLowest(commas), Scale: 1, Disp: -comma}, line)
		VMOVDQU(line, slot)
	})

	loop := beginConvert("convertShortAVX2")
	c := newConverter(avx2, 4)
	eachDot := func(bytes ...int) vector { return c.eachLane(pattern(16, func(i int) int { return bytes[i%8] })) }
	outwards := eachDot(comma-1, comma-2, comma-3, comma-4, comma+1, comma+2, comma+3, comma+4)
	bitsOfY := eachDot(0, 0, 0, 0, 8, 8, 8, 8)
	c.tens, c.cents = eachDot(1, 10, 1, 10, 10, 1, 10, 1), eachDot(1, 0, 100, 0, 100, 0, 1, 0)
	loop.run(outwards, func(a, b vector) vector {
		digits, keep := c.digits(c.apply(VPUNPCKLQDQ, b, a))
		Comment("Each byte of y that is not kept counts -1, times 8 bits, times -1.")
		unused := c.apply(VPCMPGTB, c.allOnes, keep)
		shift := c.apply(VPMADDWD, c.allOnes, c.apply(VPMADDUBSW, unused, bitsOfY))
		return c.join(c.apply(VPSLLVD, shift, digits))
	})
}

// A convertLoop holds the registers of a second step.
type convertLoop struct{ out, slots, dots reg.Register }

func beginConvert(name string) convertLoop {
	TEXT(name, NOSPLIT, "func(out *uint64, slots *uint64, dots int)")
	return convertLoop{Load(Param("out"), GP64()), Load(Param("slots"), GP64()), Load(Param("dots"), GP64())}
}

// run shuffles four slots at a time. In each lane convert returns a dot of a, then one of b.
func (l convertLoop) run(shuffle vector, convert func(a, b vector) vector) {
	s := avx2
	Label("dots")
	a := s.apply(VPSHUFB, shuffle, s.load(Mem{Base: l.slots}))
	b := s.apply(VPSHUFB, shuffle, s.load(Mem{Base: l.slots, Disp: s.bytes}))
	VMOVUPS(s.apply(VPERMQ, U8(0b11_01_10_00), convert(a, b)), Mem{Base: l.out})
	ADDQ(U8(2*s.bytes), l.slots)
	ADDQ(U8(s.bytes), l.out)
	SUBQ(U8(4), l.dots)
	JG(LabelRef("dots"))
	VZEROUPPER()
	RET()
}
