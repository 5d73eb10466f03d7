package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The hex kernels. Package hexwalk/simd explains the idea and defines the tables.

const blockSize, totalSize = 256, 16

// blockKernels writes all kernels of package hexwalk/simd.
func blockKernels() {
	for _, s := range []isa{avx512, avx2} {
		totals(s)
		extent(s)
	}
	movesAVX512()
	movesAVX2()
}

// table returns one of package hexwalk/simd's tables.
func table(name string) Mem { return NewDataAddr(Symbol{Name: "·" + name}, 0) }

// A pairReader checks and looks up the pairs that start in a vector of text.
type pairReader struct {
	// read returns their entries of pairStep, and bytes that have a flag for each move.
	// It sets some of badBits in bad for an invalid byte.
	read    func(text Mem, bad vector) (steps, flags vector)
	badBits byte
	// The sum of four vectors of flags has the number of moves in the three bits from countBit up.
	countBit int
}

// nibbleReader needs four shuffles of 16 entries, and checks each pair's second byte.
func nibbleReader(s isa) pairReader {
	canonical, pairStep := s.eachLane(table("canonical")), s.eachLane(table("pairStep"))
	asFirst, asSecond := s.eachLane(table("asFirst")), s.eachLane(table("asSecond"))
	return pairReader{badBits: 0xff, countBit: 4, read: func(text Mem, bad vector) (vector, vector) {
		bytes := s.load(text.Offset(1))
		first, second := s.apply(VPSHUFB, text, asFirst), s.apply(VPSHUFB, bytes, asSecond)
		difference := s.apply(VXORPS, bytes, s.apply(VPSHUFB, bytes, canonical))
		VORPS(s.apply(VANDNPS, difference, second), bad, bad)
		return s.apply(VPSHUFB, s.apply(VPADDB, first, second), pairStep), first
	}}
}

// wideReader needs two shuffles of 64 entries, and checks each pair's first byte.
func wideReader(s isa) pairReader {
	wideFirst, wideStep, lowNibble := s.load(table("wideFirst")), s.load(table("wideStep")), s.splatByte(0x0f)
	return pairReader{badBits: 0xc8, countBit: 0, read: func(text Mem, bad vector) (vector, vector) {
		bytes := s.load(text)
		first := s.apply(VPERMB, wideFirst, bytes)
		s.orDifference(first, bytes, bad)
		pair := s.load(text.Offset(1))
		VPTERNLOGD(U8(0xe4), lowNibble, first, pair) // The low nibble stays, and first gives the high.
		return s.apply(VPERMB, wideStep, pair), first
	}}
}

// totals checks and sums each block, with no branch on the text.
func totals(s isa) {
	TEXT("totals"+s.name, NOSPLIT, "func(text *byte, totals *[4]int32, blocks int) (ok bool)")
	text, out, blocks := param("text"), param("totals"), param("blocks")

	newReader := nibbleReader
	if s == avx512 {
		newReader = wideReader
	}
	pairs := newReader(s)
	lowNibble, countBits, zero := s.splatByte(0x0f), s.splatByte(7<<pairs.countBit), s.zero()
	bad, greatestSteps := s.zero(), s.zero()
	sumBytes := func(v vector) vector { // of each 64-bit element
		VPSADBW(zero, v, v)
		return v
	}
	to, left := copyOf(out), copyOf(blocks)

	Label("block")
	// A core fetches more from memory when it reads several pages side by side than one after another.
	// So while one window of text is summed, each block prefetches a line from every quarter of the next.
	const window = 32 << 10
	ahead, within := copyOf(text), copyOf(text)
	ANDQ(I32(-window), ahead)
	SUBQ(ahead, within)
	ADDQ(shifted(SHRQ, within, 2), ahead)
	var sums vector
	// A nibble has room for four steps of 0 to 2, so the bytes are summed after four vectors.
	for group := 0; group < blockSize; group += 4 * s.bytes {
		var steps, counts vector
		for at := group; at < group+4*s.bytes; at += s.bytes {
			Comment("Check and look up a vector of pairs. The sum of steps saturates at an invalid one.")
			if at%64 == 0 {
				PREFETCHT0(Mem{Base: ahead, Disp: window + at/64*window/4})
			}
			step, flags := pairs.read(Mem{Base: text, Disp: at}, bad)
			steps, counts = s.accumulate(VPADDUSB, steps, step), s.accumulate(VPADDB, counts, flags)
		}
		Comment("Sum the bytes into the words q q r r n n 0 0 of each lane.")
		VPMAXUB(steps, greatestSteps, greatestSteps)
		q := sumBytes(s.apply(VANDPS, steps, lowNibble))
		VPACKUSDW(sumBytes(s.apply(VANDNPS, steps, lowNibble)), q, q)
		n := s.apply(VPACKUSDW, zero, sumBytes(s.apply(VANDPS, counts, countBits)))
		sums = s.accumulate(VPADDW, sums, s.apply(VPACKUSDW, n, q))
	}
	Comment("Add the lanes, and store the block's words for now.")
	VMOVDQU(s.foldLanes(VPADDW, sums), Mem{Base: to, Disp: totalSize})
	ADDQ(U8(totalSize), to)
	ADDQ(U32(blockSize), text)
	DECQ(left)
	JNZ(LabelRef("block"))

	runningTotals(out, blocks, pairs.countBit)

	Comment("The text is valid if no byte was bad and no sum of steps saturated.")
	VANDPS(s.splatByte(pairs.badBits), bad, bad)
	VORPS(s.apply(VPSUBUSB, s.splatByte(0xfe), greatestSteps), bad, bad)
	s.returnIsZero(bad)
}

// runningTotals turns the words that totals stored for each block into the sum of all blocks so far.
func runningTotals(out, blocks reg.Register, countBit int) {
	Comment("Add each two words, shift the sums down, and take away the 1 that every step has too much.")
	running, ones, shifts, excess, total := XMM(), XMM(), XMM(), XMM(), XMM()
	VMOVDQU(Mem{Base: out}, running)
	VMOVDQU(dwords(0x10001, 0x10001, 0x10001, 0x10001), ones)
	VMOVDQU(dwords(0, 4, countBit, 0), shifts)
	VMOVDQU(dwords(blockSize, blockSize, 0, 0), excess)
	Label("running")
	ADDQ(U8(totalSize), out)
	VPMADDWD(Mem{Base: out}, ones, total)
	VPSRLVD(shifts, total, total)
	VPSUBD(excess, total, total)
	VPADDD(total, running, running)
	VMOVDQU(running, Mem{Base: out})
	DECQ(blocks)
	JNZ(LabelRef("running"))
}

// dwords returns a constant of 32-bit values.
func dwords(values ...int) Mem {
	return pattern(4*len(values), func(i int) int { return values[i/4] >> (i % 4 * 8) })
}

// accumulate combines v into sum, which is nil before the first.
func (isa) accumulate(combine func(...Op), sum, v vector) vector {
	if sum == nil {
		return v
	}
	combine(v, sum, sum)
	return sum
}
