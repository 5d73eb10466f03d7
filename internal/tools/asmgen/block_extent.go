package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A block is 16 runs of 8 slots. Once transposed, each run has a byte of its own in 8 vectors,
// and all runs are walked side by side with no shuffle between their steps.
const runsPerBlock, slotsPerRun = 16, 8

// extent follows the walk inside the listed blocks, each in a 16-byte lane of its own.
// A block's number from whole up stands for the tail.
func extent(s isa) {
	TEXT("extent"+s.name, NOSPLIT,
		"func(text, tail *byte, whole int, totals *[4]int32, blocks []uint16, extent *[8]int32)")
	text, tail, whole, totals := param("text"), param("tail"), param("whole"), param("totals")
	list, left := slice("blocks")
	out, reaches := param("extent"), AllocLocal(s.bytes)

	Label("blocks")
	Comment("Read each block's move codes.")
	reader, ones := newCodeReader(s), s.splatByte(1)
	slots, numbers := make([][]vector, s.lanes()), make([]reg.Register, s.lanes())
	for lane := range slots {
		numbers[lane] = GP64()
		MOVWQZX(Mem{Base: list, Disp: 2 * lane}, numbers[lane])
		block := shifted(SHLQ, numbers[lane], 8)
		ADDQ(text, block)
		CMPQ(numbers[lane], whole)
		CMOVQCC(tail, block)
		CMOVQCC(whole, numbers[lane])
		for at := 0; at < blockSize; at += 2 * s.bytes {
			slots[lane] = append(slots[lane], reader.slots(Mem{Base: block, Disp: at}, ones))
		}
	}
	VMOVUPS(s.reaches(s.transposeRuns(slots)), reaches)

	Comment("Add where each block starts, and keep the greatest of each side.")
	widest := avx2.load(Mem{Base: out})
	for lane, number := range numbers {
		SHLQ(U8(4), number)
		sides := avx2.apply(VPMOVSXBD, reaches.Offset(16*lane))
		for i, signs := range []Mem{dwords(1, -1, 0, 0, 1, -1, 0, 0), dwords(0, 0, 1, -1, 1, -1, 0, 0)} {
			start := avx2.apply(VPBROADCASTD, Mem{Base: totals, Index: number, Scale: 1, Disp: 4 * i})
			VPSIGND(signs, start, start)
			VPADDD(start, sides, sides)
		}
		VPMAXSD(sides, widest, widest)
	}
	VMOVUPS(widest, Mem{Base: out})

	ADDQ(U8(2*s.lanes()), list)
	SUBQ(U8(s.lanes()), left)
	JG(LabelRef("blocks"))
	finish()
}

// transposeRuns takes each block's vectors from [codeReader.slots].
// In vector t of its result, byte i of lane b is slot t of run i of block b.
func (s isa) transposeRuns(slots [][]vector) []vector {
	Comment("Give each block a lane, and interleave each two runs.")
	rows := make([]vector, runsPerBlock/2)
	for i := range slots[0] {
		var column []vector
		for _, block := range slots {
			column = append(column, block[i])
		}
		runs := s.transposeLanes(column)
		for lane := 0; lane < s.lanes(); lane += 2 {
			row := i*s.lanes() + lane/2
			rows[row] = s.apply(VPUNPCKLBW, runs[lane+1], runs[lane])
			rows[row+s.lanes()/2] = s.apply(VPUNPCKHBW, runs[lane+1], runs[lane])
		}
	}
	Comment("Three rounds of interleaving transpose 8 by 8 words.")
	for range 3 {
		var next []vector
		for i, row := range rows[:4] {
			next = append(next, s.apply(VPUNPCKLWD, rows[i+4], row), s.apply(VPUNPCKHWD, rows[i+4], row))
		}
		rows = next
	}
	return rows
}

// transposeLanes returns vectors whose lane j of vector i is lane i of rows[j].
func (s isa) transposeLanes(rows []vector) []vector {
	if s == avx2 {
		low, high := YMM(), YMM()
		VPERM2I128(U8(0x20), rows[1], rows[0], low)
		VPERM2I128(U8(0x31), rows[1], rows[0], high)
		return []vector{low, high}
	}
	const evenLanes, oddLanes = U8(0b10_00_10_00), U8(0b11_01_11_01)
	for range 2 {
		rows = []vector{
			s.apply(VSHUFI64X2, evenLanes, rows[1], rows[0]), s.apply(VSHUFI64X2, evenLanes, rows[3], rows[2]),
			s.apply(VSHUFI64X2, oddLanes, rows[1], rows[0]), s.apply(VSHUFI64X2, oddLanes, rows[3], rows[2]),
		}
	}
	return rows
}

// reaches returns the greatest q, -q, r, -r, q+r and -(q+r) of each block in the first bytes of its lane.
// Until the end they are unsigned, and 128 stands for 0.
func (s isa) reaches(slots []vector) vector {
	Comment("Leave out the block's last slot, so that 127 is the furthest.")
	last := slots[slotsPerRun-1]
	VANDPS(s.eachLane(dwords(-1, -1, -1, 0x00ffffff)), last, last)

	var sides [3]vector
	var starts vector
	for i, stepTable := range []string{"codeQ", "codeR", "codeQR"} {
		high, low, sum := s.walkRuns(slots, stepTable, i < 2)
		start := starts // The starts of q+r are those of q plus those of r.
		if sum != nil {
			start = s.sumsBefore(sum)
		}
		VPADDB(start, high, high)
		VPSUBB(start, low, low)
		if sum != nil {
			starts = s.accumulate(VPADDB, starts, start)
		}
		sides[i] = s.zipMax(VPUNPCKLBW, VPUNPCKHBW, high, low)
	}
	Comment("Interleave the six sides while halving each, until a lane holds the six maxima.")
	all := s.zipMax(VPUNPCKLDQ, VPUNPCKHDQ,
		s.zipMax(VPUNPCKLWD, VPUNPCKHWD, sides[0], sides[1]),
		s.zipMax(VPUNPCKLWD, VPUNPCKHWD, sides[2], sides[2]))
	VPMAXUB(s.apply(VPSHUFD, U8(0b01_00_11_10), all), all, all)
	return s.apply(VXORPS, s.splatByte(0x80), all)
}

// walkRuns returns how far up and down each run takes one coordinate, and if asked where it ends.
// From the last move back, reach = max(0, step + reach). With -128 for 0 that is one saturating addition.
func (s isa) walkRuns(slots []vector, stepTable string, wantSum bool) (high, low, sum vector) {
	Comment("Walk all runs backwards with " + stepTable + ".")
	steps, high, low := s.eachLane(table(stepTable)), s.splatByte(0x80), s.splatByte(0x80)
	for t := slotsPerRun - 1; t >= 0; t-- {
		step := s.apply(VPSHUFB, slots[t], steps)
		VPADDSB(step, high, high)
		VPSUBSB(step, low, low)
		if wantSum {
			sum = s.accumulate(VPADDB, sum, step)
		}
	}
	return high, low, sum
}

// sumsBefore replaces each byte of v by the sum of those before it in its lane.
func (s isa) sumsBefore(v vector) vector {
	VPSLLDQ(U8(1), v, v)
	for shift := 1; shift < runsPerBlock; shift *= 2 {
		moved := s.vector()
		VPSLLDQ(U8(shift), v, moved)
		VPADDB(moved, v, v)
	}
	return v
}

func (s isa) zipMax(low, high func(...Op), a, b vector) vector {
	return s.apply(VPMAXUB, s.apply(low, b, a), s.apply(high, b, a))
}
