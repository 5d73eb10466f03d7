package main

import (
	"encoding/binary"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// AVX-512 compresses the offsets of a window's delimiters into a list, which tells where each
// number starts and ends. Every number then gets a vector element, and is checked in it:
//
//	text         6 , 1 0 \n 3 2 7 , 4 \n
//	delimiters   1 4 8 10
//	before       -1 |  1 | 4 |  8
//	end           1 |  4 | 8 | 10     1 to maxDigits digits lie between the two
//	expected      , | \n | , | \n     at the end

// A window starts a line. The parser takes the whole lines in it, and stops before the first line that it doubts.
const window = 64

// parseAVX512 parses lines that end in lineEnd and whose numbers have up to maxDigits digits.
// Past four digits, a number gets an element in each of two vectors.
func parseAVX512(name string, maxDigits int, lineEnd string) {
	s, width := avx512, max(maxDigits/2, 4)
	dots, perLine := s.bytes/width/2, 1+len(lineEnd)
	TEXT(name, NOSPLIT, "func(out *uint64, room int, text []byte) (dots, used int)")
	out, room, filled := param("out"), param("room"), cleared()
	next, lastWindow := slice("text")
	LEAQ(Mem{Base: next, Index: lastWindow, Scale: 1, Disp: -3 * window}, lastWindow)
	SUBQ(U8(dots), room)
	tens, cents := s.splat(0x0a010a01), s.splat(100<<16|1)
	minusZero, nine, none := s.splatByte(256-'0'), s.splatByte(9), s.splatByte(0xff)

	// byNumber fills the elements. Even ones hold an x and odd ones a y.
	byNumber := func(at func(number, b int) int) vector {
		return s.load(pattern(window, func(i int) int { return at(i/width, i%width) }))
	}
	delimiterAfter := func(number int) int { return number/2*perLine + number%2 }
	follows := func(number int) string { return []string{",", lineEnd}[number%2] }
	offsets := s.load(pattern(window, func(i int) int { return i }))
	pickEnd := byNumber(func(n, _ int) int { return delimiterAfter(n) })
	pickBefore := byNumber(func(n, _ int) int { return delimiterAfter(n) - 1 }) // The first wraps round to none.
	back := byNumber(func(_, b int) int { return b + 1 })
	expected := byNumber(func(n, b int) int { return int(follows(n)[b%len(follows(n))]) - '0' })
	badLength := byNumber(func(_, b int) int { return []int{0, -maxDigits, 0}[min(b, 2)] })
	var onwards, myriad, element, hundredMillion, lowHalf, tooLarge vector
	if len(lineEnd) > 1 {
		onwards = byNumber(func(n, b int) int { return b % len(follows(n)) })
	}
	switch maxDigits {
	case 8:
		myriad, element = s.splat(10000), s.splatByte(4)
	case 16:
		each := func(value uint64) vector {
			return s.apply(VPBROADCASTQ, constant(binary.LittleEndian.AppendUint64(nil, value)))
		}
		myriad, element = s.splat(10000<<16|1), s.splatByte(8)
		hundredMillion, lowHalf, tooLarge = each(1e8), each(math.MaxInt32), each(^uint64(math.MaxInt32))
	}
	lastOfEachLine, bits := GP64(), uint32(0)
	for line := range dots {
		bits |= 1 << (line*perLine + perLine - 1)
	}
	MOVQ(U32(bits), lastOfEachLine)

	values := func(at int) vector { return s.apply(VPADDB, Mem{Base: next, Disp: at}, minusZero) }
	nonDigits := func(at int) reg.GPVirtual {
		const greater = 6
		k, bits := K(), GP64()
		VPCMPUB(U8(greater), nine, values(at), k)
		KMOVQ(k, bits)
		return bits
	}
	CMPQ(next, lastWindow)
	JG(LabelRef("done"))
	delimiters, ahead := nonDigits(0), nonDigits(window)

	Label("window")
	CMPQ(next, lastWindow)
	JG(LabelRef("done"))
	CMPQ(filled, room)
	JG(LabelRef("done"))
	PREFETCHT0(Mem{Base: next, Disp: 1024})
	text := values(0)
	lineEnds, lines := GP64(), GP64()
	PDEPQ(delimiters, lastOfEachLine, lineEnds)
	last := lastOf(lineEnds)
	POPCNTQ(lineEnds, lines)

	Comment("Fill each element backwards from its number's end. Its byte b is a digit while length - b is above 0.")
	list, isDelimiter := s.vector(), K()
	KMOVQ(delimiters, isDelimiter)
	VMOVAPS(none, list)
	VPCOMPRESSB(offsets, isDelimiter, list)
	end, before := s.apply(VPERMB, list, pickEnd), s.apply(VPERMB, list, pickBefore)
	from := s.apply(VPSUBB, back, end)
	fourDigits := func(from vector) vector {
		isDigit, digits := K(), s.vector()
		VPCMPGTB(before, from, isDigit)
		VPERMB_Z(text, from, isDigit, digits)
		return s.apply(VPMADDWD, cents, s.apply(VPMADDUBSW, tens, digits))
	}
	numbers := fourDigits(from)

	Commentf("Byte 1 of an element has length - 1, which must be 0 to %d, and the right delimiter must follow.",
		maxDigits-1)
	if onwards != nil {
		end = s.apply(VPADDB, onwards, end)
	}
	faults := s.apply(VANDPS, badLength, s.apply(VPSUBB, before, from))
	s.orDifference(s.apply(VPERMB, text, end), expected, faults)
	switch maxDigits {
	case 8:
		numbers = s.apply(VPADDD, numbers, s.apply(VPMADDWD, myriad, fourDigits(s.apply(VPSUBB, element, from))))
	case 16:
		Comment("Each number becomes two of eight digits, the last first, and then one of 64 bits.")
		eights := s.apply(VPACKUSDW, fourDigits(s.apply(VPSUBB, element, from)), numbers)
		halves := s.apply(VPSHUFD, U8(0b11_01_10_00), s.apply(VPMADDWD, myriad, eights))
		high := s.apply(VPMULUDQ, hundredMillion, s.apply(VPSRLQ, U8(32), halves))
		numbers = s.apply(VPADDQ, high, s.apply(VANDPS, lowHalf, halves))
		VORPS(s.apply(VANDPS, tooLarge, numbers), faults, faults)
		VPMOVQD(numbers, numbers.AsY())
		numbers = numbers.AsY().(vector)
	}
	VMOVUPS(numbers, Mem{Base: out, Index: filled, Scale: 8})
	isBad, bad, checked := K(), GP64(), GP64()
	VPTESTMD(faults, faults, isBad)
	KMOVW(isBad, bad.As32())
	IMUL3Q(U8(width/2), lines, checked)
	BZHIQ(checked, bad, bad)
	JNZ(LabelRef("fault"))

	Comment("Listing delimiters takes longer than two windows do, so they are listed two windows ahead.")
	unused := copyOf(last)
	NOTQ(unused)
	shiftIn := func(low, high reg.Register) {
		incoming := GP64()
		SHLXQ(unused, high, incoming)
		SHRQ(U8(1), low)
		SHRXQ(last, low, low)
		ORQ(incoming, low)
	}
	shiftIn(delimiters, ahead)
	shiftIn(ahead, nonDigits(2*window))
	LEAQ(Mem{Base: next, Index: last, Scale: 1, Disp: 1}, next)
	ADDQ(lines, filled)
	JMP(LabelRef("window"))

	Label("fault")
	Comment("Take the lines before the first that is at fault.")
	good := GP64()
	TZCNTQ(bad, good)
	SHRQ(U8(width/4), good)
	ADDQ(good, filled)
	goodEnds := copyOf(I32(-1))
	BZHIQ(good, goodEnds, goodEnds)
	PDEPQ(lineEnds, goodEnds, goodEnds)
	LEAQ(Mem{Base: next, Index: lastOf(goodEnds), Scale: 1, Disp: 1}, next)

	Label("done")
	SUBQ(Load(Param("text").Base(), GP64()), next)
	finish(filled, next)
}

// lastOf returns the offset of the last of lineEnds, or jumps to "done" if there is none.
func lastOf(lineEnds reg.Register) reg.Register {
	last := GP64()
	BSRQ(lineEnds, last)
	JZ(LabelRef("done"))
	return last
}
