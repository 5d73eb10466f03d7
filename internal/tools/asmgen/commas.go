package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The AVX2 parsers take two steps. One lists the commas, and the other reads
// outwards from each. No step waits for the line before, and no branch depends on a line's length.

// findCommas lists the offsets of commas. In lines of dots they are at least four bytes apart,
// so each 32-bit element has at most one. It lists none if an element has more.
func findCommas() {
	const found = 0x10 // is added for each comma of an element, so that two carry into a higher bit
	s := avx2
	TEXT("findCommasAVX2", NOSPLIT, "func(offsets *uint32, room int, text []byte) (commas int)")
	offsets, room, filled := param("offsets"), param("room"), GP64()
	text, last := slice("text")
	LEAQ(Mem{Base: text, Index: last, Scale: 1, Disp: -s.bytes}, last)
	XORQ(filled, filled)
	comma, minusOne, zero, all := s.splatByte(','), s.splatByte(0xff), s.zero(), s.zero()
	weights, stride := s.splat(found*0x01010101+0x03020100), s.splat(uint32(s.bytes))
	starts := s.apply(VPSUBD, s.splat(found), s.apply(VPMOVZXBD, pattern(8, func(i int) int { return 4 * i })))
	JMP(LabelRef("more"))

	Label("vector")
	PREFETCHT0(Mem{Base: text, Disp: 1024})
	within := s.apply(VPMADDWD, minusOne, s.apply(VPMADDUBSW, s.apply(VPCMPEQB, Mem{Base: text}, comma), weights))
	VORPS(within, all, all)
	keepUnset(s.apply(VPADDD, starts, within), s.apply(VPCMPEQD, zero, within), filled, func(kept vector) {
		VMOVUPS(kept, Mem{Base: offsets, Index: filled, Scale: 4})
	})
	VPADDD(stride, starts, starts)
	ADDQ(U8(s.bytes), text)
	CMPQ(filled, room)
	JGE(LabelRef("done"))
	Label("more")
	CMPQ(text, last)
	JLE(LabelRef("vector"))

	Label("done")
	none := cleared()
	VPTEST(s.splat(^uint32(2*found-1)), all)
	CMOVQNE(none, filled)
	finish(filled)
}

// afterLastComma returns about where the next batch's text starts. Listing commas is so quick
// that it would wait for memory, so the step after it fetches that text.
func afterLastComma(text, offsets, dots reg.Register) reg.Register {
	next := GP64()
	MOVL(Mem{Base: offsets, Index: dots, Scale: 4, Disp: -4}, next.As32())
	ADDQ(text, next)
	return next
}

// parseAtCommas reads four dots at a time, whose numbers have up to width digits. It returns how many
// digits they have in all, or -1 unless each x follows an LF and each y comes before the byte afterY.
//
//	text     \n 3 2 7 , 4 5 \n 1
//	inner    7  2  3 \n | 4  5 \n 1     read outwards from the comma
//	outer    2  3 \n  . | 5 \n  1 .     one byte further: beside the last digit must be the line end
//	digits   7  2  3  0 | 0  0  4 5     y is moved to the top, and has its weights reversed
func parseAtCommas(name string, width int) {
	s := avx2
	TEXT(name, NOSPLIT, "func(out *uint64, text *byte, offsets *uint32, dots int, afterY byte) (digits int)")
	out, text := param("out"), param("text")
	offsets, dots, result := param("offsets"), param("dots"), copyOf(I32(-1))

	// byAxis fills the elements, of which even ones hold an x and odd ones a y.
	byAxis := func(x, y []int) Mem {
		return pattern(s.bytes, func(i int) int {
			bytes := [][]int{x, y}[i/width%2]
			return bytes[i%width%len(bytes)]
		})
	}
	each := func(b int) Mem { return byAxis([]int{b}, []int{b}) }
	firstByte := func(b int) []int { return append([]int{b}, make([]int, width-1)...) }
	afterY, err := Param("afterY").Resolve()
	if err != nil {
		panic(err)
	}
	lineEnds := s.apply(VANDPS, byAxis([]int{0}, []int{0xff}), s.apply(VPBROADCASTB, afterY.Addr))
	VORPS(byAxis([]int{'\n'}, []int{0}), lineEnds, lineEnds)
	// A digit counts -8 modulo the bits of an element, so a number's count is also the shift that y needs.
	perDigit := 8*width - 8
	weight, minusOne, nonDigits, counts := s.load(each(perDigit)), s.splatByte(0xff), s.zero(), s.zero()
	add, shiftLeft, shiftRight := VPADDD, VPSLLVD, VPSRLD
	if width == 8 {
		add, shiftLeft, shiftRight = VPADDQ, VPSLLVQ, VPSRLQ
	}

	// read takes two vectors whose lanes each hold eight inner bytes and then their outer ones.
	// It returns the value of every four digits.
	read := func(a, b vector) vector {
		inner, outer := s.apply(VPUNPCKLQDQ, b, a), s.apply(VPUNPCKHQDQ, b, a)
		Comment("Digits become the lowest signed values. The others' flags, less 1, have all bits below the first set.")
		values := s.apply(VPADDB, each(0x80-'0'), inner)
		nonDigit := s.apply(VPCMPGTB, each(0x80+9), values)
		keep := s.apply(VANDNPS, s.apply(add, minusOne, nonDigit), nonDigit)
		VORPS(nonDigit, nonDigits, nonDigits)
		VPTEST(s.apply(VANDNPS, keep, s.apply(shiftRight, U8(8), keep)), s.apply(VXORPS, lineEnds, outer))
		JNZ(LabelRef("done"))
		var count vector
		if width == 8 {
			count = s.apply(VANDPS, weight, keep)
			VPSADBW(each(0), count, count)
		} else {
			count = s.apply(VPMADDWD, minusOne, s.apply(VPMADDUBSW, keep, weight))
		}
		VPADDD(count, counts, counts)
		shift := s.apply(VANDPS, byAxis([]int{0}, firstByte(8*width-1)), count)
		digits := s.apply(shiftLeft, shift, s.apply(VANDPS, keep, s.apply(VANDPS, each(0x0f), values)))
		pairs := s.apply(VPMADDUBSW, byAxis([]int{1, 10}, []int{10, 1}), digits)
		return s.apply(VPMADDWD, byAxis([]int{1, 0, 100, 0}, []int{100, 0, 1, 0}), pairs)
	}

	// A shuffle gets distances from the comma: that at which its lane was loaded, and those of its first eight bytes.
	shuffle := func(from int, inner ...int) vector {
		return s.eachLane(pattern(16, func(i int) int {
			if d := inner[i%8]; d < 0 {
				return d - i/8 - from
			}
			return inner[i%8] + i/8 - from
		}))
	}
	var commas [4]reg.GPVirtual
	around := func(dot, from int, shuffle vector) vector {
		at := func(dot int) Mem { return Mem{Base: text, Index: commas[dot], Scale: 1, Disp: from} }
		return s.apply(VPSHUFB, shuffle, twoLanes(at(dot), at(dot+2)))
	}
	var fourDots func() vector
	if width == 8 {
		xs, ys := shuffle(-9, -1, -2, -3, -4, -5, -6, -7, -8), shuffle(1, 1, 2, 3, 4, 5, 6, 7, 8)
		fourDots = func() vector {
			even := read(around(0, -9, xs), around(0, 1, ys))
			halves := s.apply(VPACKUSDW, read(around(1, -9, xs), around(1, 1, ys)), even)
			const high, low = 10000 >> 8, 10000 & 0xff
			weights := pattern(s.bytes, func(i int) int { return []int{1, 0, low, high, low, high, 1, 0}[i%8] })
			return s.apply(VPMADDWD, weights, halves)
		}
	} else {
		both := shuffle(-5, -1, -2, -3, -4, 1, 2, 3, 4)
		fourDots = func() vector { return read(around(0, -5, both), around(1, -5, both)) }
	}

	nextText := afterLastComma(text, offsets, dots)
	Label("dots")
	for i := range commas {
		commas[i] = GP64()
		MOVL(Mem{Base: offsets, Disp: 4 * i}, commas[i].As32())
	}
	for i := 0; i < len(commas); i += 16 / width {
		PREFETCHT1(Mem{Base: nextText, Index: commas[i], Scale: 1})
	}
	VMOVUPS(fourDots(), Mem{Base: out})
	ADDQ(U8(16), offsets)
	ADDQ(U8(s.bytes), out)
	SUBQ(U8(4), dots)
	JG(LabelRef("dots"))

	Comment("No number is empty.")
	VPTEST(byAxis(firstByte(0xff), firstByte(0xff)), nonDigits)
	JNZ(LabelRef("done"))
	VMOVD(foldElements(VPADDD, s.foldLanes(VPADDD, counts)), result.As32())
	Comment("The sum is a multiple of the weight and far below 2^32, so this divides exactly.")
	IMUL3Q(U32(1<<32/perDigit+1), result, result)
	SHRQ(U8(32), result)
	Label("done")
	finish(result)
}
