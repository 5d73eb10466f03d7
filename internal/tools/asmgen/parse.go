package main

import (
	"encoding/binary"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The origami parsers. Package origami/simd explains the idea. Each looks at a window of 64 bytes
// that starts a line, takes the whole lines in it, and stops at or before the first line that it doubts.

const window = 64

// A parseLoop holds the registers of the loop over windows.
type parseLoop struct {
	text, out    reg.Register // the next window, and where its first dot goes
	lastText     reg.Register
	room, filled reg.Register // in dots
}

// beginParse starts a function whose windows each read so many bytes and write up to mostDots dots.
func beginParse(name string, reads, mostDots int) parseLoop {
	TEXT(name, NOSPLIT, "func(out *uint64, room int, text []byte) (dots, used int)")
	l := parseLoop{out: param("out"), room: param("room"), filled: GP64()}
	l.text, l.lastText = slice("text")
	LEAQ(Mem{Base: l.text, Index: l.lastText, Scale: 1, Disp: -reads}, l.lastText)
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

// lastOf returns the offset of the last of lineEnds, or jumps to "done" if there is none.
func lastOf(lineEnds reg.Register) reg.Register {
	last := GP64()
	BSRQ(lineEnds, last)
	JZ(LabelRef("done"))
	return last
}

// advance moves past the byte at offset last.
func (l parseLoop) advance(last reg.Register) {
	LEAQ(Mem{Base: l.text, Index: last, Scale: 1, Disp: 1}, l.text)
}

// next goes on with the window after the byte at offset last.
func (l parseLoop) next(dots, last reg.Register) {
	l.advance(last)
	ADDQ(dots, l.filled)
	JMP(LabelRef("window"))
}

func (l parseLoop) end() {
	Label("done")
	SUBQ(Load(Param("text").Base(), GP64()), l.text)
	finish(l.filled, l.text)
}

// A joiner turns elements of 4 or 8 bytes into numbers. Each element holds
// the values of a number's digits, the last first, and then zeros.
type joiner struct {
	isa
	tens, cents, myriads vector
}

func newJoiner(s isa, width int) joiner {
	j := joiner{isa: s, tens: s.splat(0x0a010a01), cents: s.splat(100<<16 | 1)}
	if width == 8 {
		j.myriads = s.splat(10000<<16 | 1)
	}
	return j
}

// join returns the value of every four digits in a 32-bit element.
func (j joiner) join(digits vector) vector {
	return j.apply(VPMADDWD, j.cents, j.apply(VPMADDUBSW, j.tens, digits))
}

// eightDigits joins the halves from join. Each lane gets a dot of a, then one of b.
func (j joiner) eightDigits(a, b vector) vector {
	return j.apply(VPMADDWD, j.myriads, j.apply(VPACKUSDW, b, a))
}

// A wideJoiner finishes numbers of up to sixteen digits, which may be too large for a coordinate.
type wideJoiner struct {
	isa
	hundredMillion, lowHalf, tooLarge vector
}

func newWideJoiner(s isa) wideJoiner {
	each := func(value uint64) vector {
		return s.apply(VPBROADCASTQ, constant(binary.LittleEndian.AppendUint64(nil, value)))
	}
	return wideJoiner{s, each(1e8), each(math.MaxInt32), each(^uint64(math.MaxInt32))}
}

// sixteenDigits joins the halves of each 64-bit element: the last eight digits, then those before.
func (j wideJoiner) sixteenDigits(halves vector) vector {
	high := j.apply(VPMULUDQ, j.hundredMillion, j.apply(VPSRLQ, U8(32), halves))
	return j.apply(VPADDQ, high, j.apply(VANDPS, j.lowHalf, halves))
}
