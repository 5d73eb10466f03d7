package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The hex kernels. Package block explains the idea and defines the tables.

const blockSize, totalSize = 256, 16

// table returns one of package block's 16-byte tables.
func table(name string) Mem { return NewDataAddr(Symbol{Name: "·" + name}, 0) }

// totals sums each block with five byte shuffles a vector, and no branch on the text.
// It goes through the blocks in strides, and so reads several stretches of the text side by side.
func totals(s isa) {
	TEXT("totals"+s.name, NOSPLIT, "func(text *byte, totals *[4]int32, blocks, stride int) (ok bool)")
	start := Load(Param("text"), GP64())
	out := Load(Param("totals"), GP64())
	blocks := Load(Param("blocks"), GP64())
	stride := Load(Param("stride"), GP64())

	canonical, asFirst, asSecond := s.eachLane(table("canonical")), s.eachLane(table("asFirst")), s.eachLane(table("asSecond"))
	pairStep, pairCount := s.eachLane(table("pairStep")), s.eachLane(table("pairCount"))
	lowNibble, zero, bad := s.splatByte(0x0f), s.zero(), s.zero()
	bytesOf := func(blocks reg.Register, size uint) reg.GPVirtual { return shifted(SHLQ, blocks, bits.Len(size-1)) }
	textStride, outStride, end := bytesOf(stride, blockSize), bytesOf(stride, totalSize), bytesOf(blocks, blockSize)
	ADDQ(start, end)
	firstOut := copyOf(out)

	Label("round")
	text, to := copyOf(start), copyOf(firstOut)
	Label("block")
	var sums vector
	// A nibble has room for four steps of 0 to 2, so the bytes are summed after four vectors.
	for group := 0; group < blockSize; group += 4 * s.bytes {
		var steps, counts vector
		for at := group; at < group+4*s.bytes; at += s.bytes {
			Comment("Check each byte, and look up the pair that ends with it.")
			if at%64 == 0 {
				PREFETCHT0(Mem{Base: text, Disp: at + 4*blockSize})
			}
			second := s.load(Mem{Base: text, Disp: at + 1})
			s.orDifference(s.apply(VPSHUFB, second, canonical), second, bad)
			pair := s.apply(VPSHUFB, Mem{Base: text, Disp: at}, asFirst)
			VPADDB(s.apply(VPSHUFB, second, asSecond), pair, pair)
			steps = s.accumulate(VPADDB, steps, s.apply(VPSHUFB, pair, pairStep))
			counts = s.accumulate(VPADDB, counts, s.apply(VPSHUFB, pair, pairCount))
		}
		Comment("Sum the bytes into the words q q r r n n 0 0 of each lane.")
		VORPS(s.apply(VANDNPS, counts, lowNibble), bad, bad)
		q := s.sumBytes(zero, s.apply(VANDPS, lowNibble, steps))
		r := s.sumBytes(zero, s.apply(VANDPS, lowNibble, s.apply(VPSRLW, U8(4), steps)))
		VPACKUSDW(r, q, q)
		n := s.apply(VPACKUSDW, zero, s.sumBytes(zero, counts))
		sums = s.accumulate(VPADDW, sums, s.apply(VPACKUSDW, n, q))
	}

	Comment("Add the lanes, take away the 1 that every step has too much, and store the block's own total.")
	total := s.foldLanes(VPADDW, sums)
	VPMADDWD(pattern(16, func(i int) int { return 1 - i%2 }), total, total)
	VPSUBD(constant([]byte{0, blockSize >> 8, 0, 0, 0, blockSize >> 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}), total, total)
	VMOVDQU(total, Mem{Base: to, Disp: totalSize})
	ADDQ(outStride, to)
	ADDQ(textStride, text)
	CMPQ(text, end)
	JB(LabelRef("block"))
	ADDQ(U32(blockSize), start)
	ADDQ(U8(totalSize), firstOut)
	DECQ(stride)
	JNZ(LabelRef("round"))

	Comment("Turn the totals into running ones.")
	running := XMM()
	VMOVDQU(Mem{Base: out}, running)
	Label("running")
	ADDQ(U8(totalSize), out)
	VPADDD(Mem{Base: out}, running, running)
	VMOVDQU(running, Mem{Base: out})
	DECQ(blocks)
	JNZ(LabelRef("running"))

	doubts := s.foldLanes(VORPS, bad)
	VPTEST(doubts, doubts)
	ok := GP8()
	SETEQ(ok)
	Store(ok, Return("ok"))
	VZEROUPPER()
	RET()
}

// accumulate combines v into sum, which is nil before the first.
func (isa) accumulate(combine func(...Op), sum, v vector) vector {
	if sum == nil {
		return v
	}
	combine(v, sum, sum)
	return sum
}

// reaches gives each 16-byte lane a block of its own, so no prefix sum has to cross lanes.
func reaches(s isa) {
	TEXT("reaches"+s.name, NOSPLIT, "func(texts **byte, reaches *[16]int8, blocks int)")
	texts := Load(Param("texts"), GP64())
	out := Load(Param("reaches"), GP64())
	blocks := Load(Param("blocks"), GP64())

	Label("blocks")
	lanes := make([]reg.Register, s.lanes())
	for i := range lanes {
		lanes[i] = GP64()
		MOVQ(Mem{Base: texts, Disp: 8 * i}, lanes[i])
	}
	at := GP64()
	XORQ(at, at)
	before := s.apply(VPSHUFB, s.loadLanes(lanes, at, 0), s.eachLane(table("asFirst")))
	VPSLLDQ(U8(15), before, before)
	q, r := s.zero(), s.zero()
	highs, lows := []vector{s.zero(), s.zero(), s.zero()}, []vector{s.zero(), s.zero(), s.zero()}

	Label("slots")
	Comment("Two neighbouring bytes start at most one move, so 32 bytes fit 16 slots.")
	halves := [2]vector{}
	for i := range halves {
		second := s.loadLanes(lanes, at, 1+16*i)
		first := s.apply(VPSHUFB, second, s.eachLane(table("asFirst")))
		pair := s.apply(VPALIGNR, U8(15), before, first)
		VMOVAPS(first, before)
		VPADDB(s.apply(VPSHUFB, second, s.eachLane(table("asSecond"))), pair, pair)
		halves[i] = s.apply(VPMADDUBSW, s.splatByte(1), s.apply(VPSHUFB, pair, s.eachLane(table("pairSlot"))))
	}
	slots := s.apply(VPACKUSWB, halves[1], halves[0])

	Comment("Find the position before each slot, and keep the extremes of q, r and q+r.")
	qs, rs := s.positions(slots, "slotQ", q), s.positions(slots, "slotR", r)
	for i, coordinate := range []vector{qs, rs, s.apply(VPADDB, qs, rs)} {
		VPMAXSB(coordinate, highs[i], highs[i])
		VPMINSB(coordinate, lows[i], lows[i])
	}
	ADDQ(U8(32), at)
	CMPQ(at, U32(blockSize))
	JB(LabelRef("slots"))

	Comment("Interleave the six vectors while halving each, until one lane holds the six maxima.")
	var both [3]vector
	for i := range both {
		both[i] = s.zipMax(VPUNPCKLBW, VPUNPCKHBW, highs[i], s.apply(VPSUBB, lows[i], s.zero()))
	}
	all := s.zipMax(VPUNPCKLDQ, VPUNPCKHDQ,
		s.zipMax(VPUNPCKLWD, VPUNPCKHWD, both[0], both[1]),
		s.zipMax(VPUNPCKLWD, VPUNPCKHWD, both[2], both[2]))
	VPMAXSB(s.apply(VPSHUFD, U8(0b01_00_11_10), all), all, all)
	VMOVUPS(all, Mem{Base: out})

	ADDQ(U8(s.bytes), out)
	ADDQ(U8(8*s.lanes()), texts)
	SUBQ(U8(s.lanes()), blocks)
	JG(LabelRef("blocks"))
	VZEROUPPER()
	RET()
}

// loadLanes loads 16 bytes of each lane's block.
func (s isa) loadLanes(lanes []reg.Register, at reg.Register, offset int) vector {
	v := s.vector()
	for i, base := range lanes {
		from := Mem{Base: base, Index: at, Scale: 1, Disp: offset}
		switch {
		case i == 0:
			VMOVDQU(from, v.AsX())
		case s == avx512:
			VINSERTI32X4(U8(i), from, v, v)
		default:
			VINSERTI128(U8(i), from, v, v)
		}
	}
	return v
}

// positions returns one coordinate before each slot's move, and advances start past the last.
func (s isa) positions(slots vector, stepTable string, start vector) vector {
	steps := s.apply(VPSHUFB, slots, s.eachLane(table(stepTable)))
	sums := steps
	for shift := 1; shift < 16; shift *= 2 {
		shifted := s.vector()
		VPSLLDQ(U8(shift), sums, shifted)
		sums = s.apply(VPADDB, shifted, sums)
	}
	VPADDB(start, sums, sums)
	VPSHUFB(s.splatByte(15), sums, start)
	return s.apply(VPSUBB, steps, sums)
}

func (s isa) zipMax(low, high func(...Op), a, b vector) vector {
	return s.apply(VPMAXSB, s.apply(low, b, a), s.apply(high, b, a))
}

// sumBytes adds up the bytes of each 64-bit element.
func (s isa) sumBytes(zero, v vector) vector {
	sums := s.vector()
	VPSADBW(zero, v, sums)
	return sums
}
