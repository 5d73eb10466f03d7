package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The origami parsers. Package batch explains the idea. Each looks at a window of 64 bytes
// that starts a line, takes the whole lines in it, and stops before a window that it doubts.

const window = 64

// masks has a bit for each byte of a window.
type masks struct{ nonDigit, comma, lf, cr reg.GPVirtual }

// check jumps to "done" unless the first span bytes are lines of the form digits,digits.
// It returns a bit for the byte after each number.
func (m masks) check(span reg.Register, maxDigits int) (ends reg.GPVirtual) {
	Comment("Only digits, commas, LF, and CR before LF.")
	ANDQ(shifted(SHRQ, m.lf, 1), m.cr)
	delimiters := copyOf(m.comma)
	ORQ(m.lf, delimiters)
	bad := copyOf(m.cr)
	ORQ(delimiters, bad)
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

	BZHIQ(span, bad, bad)
	JNZ(LabelRef("done"))
	return ends
}

func shifted(shift func(...Op), r reg.Register, by int) reg.GPVirtual {
	c := copyOf(r)
	shift(U8(by), c)
	return c
}

// A parseLoop holds the registers of the loop over windows.
type parseLoop struct {
	text, out    reg.Register // the next window, and where its first dot goes
	lastText     reg.Register
	room, filled reg.Register // in dots
}

// beginParse starts a function whose windows write up to mostDots dots each.
func beginParse(name string, mostDots int) parseLoop {
	TEXT(name, NOSPLIT, "func(out *uint64, room int, text []byte) (dots, used int)")
	l := parseLoop{out: Load(Param("out"), GP64()), room: Load(Param("room"), GP64()), filled: GP64()}
	l.text, l.lastText = slice("text")
	LEAQ(Mem{Base: l.text, Index: l.lastText, Scale: 1, Disp: -window}, l.lastText)
	SUBQ(U8(mostDots), l.room)
	XORQ(l.filled, l.filled)
	return l
}

func (l parseLoop) top() {
	Label("window")
	CMPQ(l.text, l.lastText)
	JG(LabelRef("done"))
	CMPQ(l.filled, l.room)
	JG(LabelRef("done"))
	PREFETCHT0(Mem{Base: l.text, Disp: 1024})
}

// spanOf returns the bytes up to the last of lines, or jumps to "done" if there is none.
func spanOf(lines reg.Register) reg.Register {
	span := GP64()
	BSRQ(lines, span)
	JZ(LabelRef("done"))
	INCQ(span)
	return span
}

func (l parseLoop) bottom(lines, span reg.Register) {
	ADDQ(span, l.text)
	POPCNTQ(lines, lines)
	ADDQ(lines, l.filled)
	JMP(LabelRef("window"))

	Label("done")
	SUBQ(Load(Param("text").Base(), GP64()), l.text)
	Store(l.filled, Return("dots"))
	Store(l.text, Return("used"))
	VZEROUPPER()
	RET()
}

// A converter turns elements of 4 or 8 bytes into numbers. Each element holds
// a number's digits, the last first, then a delimiter, then anything.
type converter struct {
	isa
	width                                              int
	zeroDigit, digitBit, allOnes, tens, cents, myriads vector
}

func newConverter(s isa, width int) converter {
	c := converter{isa: s, width: width, zeroDigit: s.splatByte('0'), digitBit: s.splatByte(0x10),
		allOnes: s.splatByte(0xff), tens: s.splat(0x0a010a01), cents: s.splat(100<<16 | 1)}
	if width == 8 {
		c.myriads = s.splat(10000<<16 | 1)
	}
	return c
}

// fourDigits returns the value of every four digits in a 32-bit element.
func (c converter) fourDigits(text vector) vector {
	digits, _ := c.digits(text)
	return c.join(digits)
}

// digits returns the values of each element's bytes up to its first delimiter, and a mask that is all ones just there.
func (c converter) digits(text vector) (values, keep vector) {
	Comment("Of the bytes allowed only digits have bit 4. Taking 1 from the others' flags sets all bits below the first.")
	add := VPADDD
	if c.width == 8 {
		add = VPADDQ
	}
	keep = c.apply(add, c.allOnes, c.apply(VANDNPS, c.digitBit, text))
	return c.apply(VANDPS, keep, c.apply(VPSUBUSB, c.zeroDigit, text)), keep
}

func (c converter) join(digits vector) vector {
	return c.apply(VPMADDWD, c.cents, c.apply(VPMADDUBSW, c.tens, digits))
}

// eightDigits joins the halves from fourDigits. Each lane gets a dot of a, then one of b.
func (c converter) eightDigits(a, b vector) vector {
	return c.apply(VPMADDWD, c.myriads, c.apply(VPACKUSDW, b, a))
}

// parseAVX512 parses numbers of up to width digits, a vector of them at once.
func parseAVX512(name string, width int) {
	s := avx512
	dots := s.bytes / width / 2
	loop := beginParse(name, dots)
	c := newConverter(s, width)
	nine, comma, lf, cr, zero := s.splatByte(9), s.splatByte(','), s.splatByte('\n'), s.splatByte('\r'), s.zero()
	offsets := s.load(pattern(window, func(i int) int { return i }))
	element := s.load(pattern(window, func(i int) int { return i / width }))
	back := s.load(pattern(window, func(i int) int { return i%width + 1 }))
	var evenQuads vector
	if width == 8 {
		evenQuads = s.load(constant([]byte{0: 0, 8: 2, 16: 4, 24: 6, 63: 0}))
	}
	firstLines := GP64()
	MOVQ(U32(1<<dots-1), firstLines)

	loop.top()
	text := s.load(Mem{Base: loop.text})
	bitsOf := func(compare func(...Op), operands ...Op) reg.GPVirtual {
		k, bits := K(), GP64()
		compare(append(operands, k)...)
		KMOVQ(k, bits)
		return bits
	}
	const greater = 6
	m := masks{
		lf:       bitsOf(VPCMPEQB, lf, text),
		nonDigit: bitsOf(VPCMPUB, U8(greater), nine, s.apply(VPSUBB, c.zeroDigit, text)),
		comma:    bitsOf(VPCMPEQB, comma, text),
		cr:       bitsOf(VPCMPEQB, cr, text),
	}
	lines := GP64()
	PDEPQ(m.lf, firstLines, lines)
	span := spanOf(lines)
	ends := K()
	KMOVQ(m.check(span, width), ends)

	Comment("Give each number an element, and fill it backwards from the number's end. Before the window stands 0.")
	from := s.vector()
	VMOVAPS(offsets, from)
	VPCOMPRESSB(offsets, ends, from)
	VPERMB(from, element, from)
	VPSUBB(back, from, from)
	VPERMI2B(zero, text, from)
	numbers := c.fourDigits(from)
	to := Mem{Base: loop.out, Index: loop.filled, Scale: 8}
	if width == 4 {
		VMOVUPS(numbers, to)
	} else {
		VMOVUPS(s.apply(VPERMQ, c.eightDigits(numbers, numbers), evenQuads).AsY(), to)
	}
	loop.bottom(lines, span)
}
