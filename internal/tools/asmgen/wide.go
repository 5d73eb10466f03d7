package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// parseWideAtCommas reads four dots at a time, and stops before the first four with a line that it doubts.
// It takes any coordinate, a space after the comma, and mixed line ends. A dot gets a vector, and a number a lane:
//
//	text    \n 3 2 7 , 4 5 \n     x starts after the line before, and y ends at the first byte below '0'
//	lanes   .. 3 2 7 | .. 4 5     the sixteen bytes that end each number
//	masked  0  3 2 7 | 0  4 5     by sixteen bytes of a constant, at an offset that is the number's length
func parseWideAtCommas() {
	const lane = 16
	s := avx2
	TEXT("parseWideAVX2", NOSPLIT, "func(out *uint64, text *byte, offsets *uint32, dots int) (taken, used int)")
	out, text, offsets, taken, used := param("out"), param("text"), param("offsets"), cleared(), cleared()
	at := func(offset reg.Register, disp int) Mem { return Mem{Base: text, Index: offset, Scale: 1, Disp: disp} }
	masks, zeroDigit, lineStart := GP64(), s.splatByte('0'), cleared()
	LEAQ(pattern(2*lane, func(i int) int { return -(i / lane) }), masks)

	// A space and a CR are handled after the loop, so that the usual line takes no jump.
	var detours []func()
	detour := func(jumpIf func(Op), body func()) {
		label := fmt.Sprint("detour", len(detours))
		jumpIf(LabelRef(label))
		Label(label + "Done")
		detours = append(detours, func() {
			Label(label)
			body()
			JMP(LabelRef(label + "Done"))
		})
	}

	// digits returns the values of a dot's digits, and moves lineStart to the next line.
	digits := func(dot int) vector {
		comma, xLast, yLast, beforeY := GP64(), GP64(), GP64(), GP64()
		MOVL(Mem{Base: offsets, Index: taken, Scale: 4, Disp: 4 * dot}, comma.As32())
		LEAQ(Mem{Base: comma, Disp: -1}, xLast)
		SUBQ(lineStart, xLast)
		MOVQ(comma, beforeY)
		CMPB(at(comma, 1), U8(' '))
		detour(JEQ, func() { INCQ(beforeY) })
		belowDigits := XMM()
		VPCMPGTB(at(beforeY, 1), zeroDigit.AsX(), belowDigits)
		VPMOVMSKB(belowDigits, yLast.As32())
		TZCNTL(yLast.As32(), yLast.As32())
		LEAQ(Mem{Base: beforeY, Index: yLast, Scale: 1, Disp: 2}, lineStart)
		DECQ(yLast)
		either := copyOf(xLast)
		ORQ(yLast, either)
		CMPQ(either, U8(lane))
		JAE(LabelRef("done"))
		values := s.apply(VPSUBB, zeroDigit, twoLanes(at(comma, -lane), at(lineStart, -1-lane)))
		CMPB(at(lineStart, -1), U8('\n'))
		detour(JNE, func() {
			CMPW(at(lineStart, -1), U16('\n'<<8|'\r'))
			JNE(LabelRef("done"))
			INCQ(lineStart)
		})
		mask := func(last reg.Register) Mem { return Mem{Base: masks, Index: last, Scale: 1, Disp: 1} }
		return s.apply(VANDPS, twoLanes(mask(xLast), mask(yLast)), values)
	}

	tens, cents, myriads := s.splat(0x010a010a), s.splat(1<<16|100), s.splat(1<<16|10000)
	hundredMillion, highestHigh, aboveNine := s.splat(1e8), s.splat(21), s.splatByte(0x80-10)
	toDots := s.apply(VPMOVZXBD, pattern(8, func(i int) int { return i/2 + i%2*4 }))
	nextText := afterLastComma(text, offsets, param("dots"))
	Label("dots")
	highest := s.zero()
	twoDots := func(first int) vector {
		fourDigits := func(digits vector) vector {
			VPMAXUB(digits, highest, highest)
			return s.apply(VPMADDWD, cents, s.apply(VPMADDUBSW, tens, digits))
		}
		PREFETCHT1(Mem{Base: nextText, Index: lineStart, Scale: 1})
		a := fourDigits(digits(first))
		return s.apply(VPMADDWD, myriads, s.apply(VPACKUSDW, fourDigits(digits(first+1)), a))
	}
	a := twoDots(0)
	b := twoDots(2)
	Comment("Each number is now two of eight digits. If the high one is at most 21, their sum has 32 bits.")
	high, low := s.apply(VSHUFPS, U8(0b10_00_10_00), b, a), s.apply(VSHUFPS, U8(0b11_01_11_01), b, a)
	numbers := s.apply(VPADDD, low, s.apply(VPMULLD, hundredMillion, high))
	tooLarge := s.apply(VORPS, s.apply(VPCMPGTD, highestHigh, high), s.apply(VPSRAD, U8(31), numbers))
	faults := GP32()
	VPMOVMSKB(s.apply(VORPS, tooLarge, s.apply(VPADDUSB, aboveNine, highest)), faults)
	TESTL(faults, faults)
	JNZ(LabelRef("done"))
	VMOVUPS(s.apply(VPERMD, numbers, toDots), Mem{Base: out, Index: taken, Scale: 8})
	MOVQ(lineStart, used)
	ADDQ(U8(4), taken)
	CMPQ(taken, param("dots"))
	JL(LabelRef("dots"))

	Label("done")
	finish(taken, used)
	for _, write := range detours {
		write()
	}
}
