package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// place folds dots and numbers their cells. It keeps four vectors of each coordinate
// in flight, since every fold has to wait for the one before.
func place(s isa) {
	const inFlight = 4
	TEXT("place"+s.name, NOSPLIT, "func(dots *uint64, cells *uint32, n int, xs, ys []int32, box *[4]uint32) (farX, farY uint32)")
	dots := Load(Param("dots"), GP64())
	cells := Load(Param("cells"), GP64())
	n := Load(Param("n"), GP64())
	box := Mem{Base: Load(Param("box"), GP64())}
	far := [2]vector{s.zero(), s.zero()}

	Label("dots")
	Comment("Part x from y. This shuffles the dots within a vector, and the unpacking below undoes it.")
	var xs, ys [inFlight]vector
	for i := range inFlight {
		a, b := s.load(Mem{Base: dots, Disp: 2 * i * s.bytes}), s.load(Mem{Base: dots, Disp: (2*i + 1) * s.bytes})
		xs[i], ys[i] = s.apply(VSHUFPS, U8(0b10_00_10_00), b, a), s.apply(VSHUFPS, U8(0b11_01_11_01), b, a)
	}
	s.foldAll("xs", xs[:])
	s.foldAll("ys", ys[:])

	Comment("Store the dots, and the cells as row*width + column from the box's corner.")
	left, top, width := s.apply(VPBROADCASTD, box), s.apply(VPBROADCASTD, box.Offset(4)), s.apply(VPBROADCASTD, box.Offset(8))
	for i := range inFlight {
		x, y := xs[i], ys[i]
		VMOVUPS(s.apply(VUNPCKLPS, y, x), Mem{Base: dots, Disp: 2 * i * s.bytes})
		VMOVUPS(s.apply(VUNPCKHPS, y, x), Mem{Base: dots, Disp: (2*i + 1) * s.bytes})
		VPSUBD(left, x, x)
		VPSUBD(top, y, y)
		VPMAXUD(x, far[0], far[0])
		VPMAXUD(y, far[1], far[1])
		VMOVUPS(s.apply(VPADDD, x, s.apply(VPMULLD, width, y)), Mem{Base: cells, Disp: i * s.bytes})
	}
	ADDQ(U32(2*inFlight*s.bytes), dots)
	ADDQ(U32(inFlight*s.bytes), cells)
	SUBQ(U8(inFlight*s.bytes/4), n)
	JG(LabelRef("dots"))

	for i, result := range []string{"farX", "farY"} {
		lane, other, value := s.foldLanes(VPMAXUD, far[i]), XMM(), GP32()
		for _, swap := range []U8{0b01_00_11_10, 0b10_11_00_01} {
			VPSHUFD(swap, lane, other)
			VPMAXUD(other, lane, lane)
		}
		VMOVD(lane, value)
		Store(value, Return(result))
	}
	VZEROUPPER()
	RET()
}

// foldAll folds along each line of the named parameter.
func (s isa) foldAll(lines string, coordinates []vector) {
	next, left := slice(lines)
	TESTQ(left, left)
	JZ(LabelRef(lines + "Folded"))
	Label(lines)
	s.fold(doubleWords, Mem{Base: next}, coordinates)
	ADDQ(U8(4), next)
	DECQ(left)
	JNZ(LabelRef(lines))
	Label(lines + "Folded")
}

// An arithmetic is the instructions for one size of element.
type arithmetic struct{ add, subtract, minimum, greater func(...Op) }

var (
	words       = arithmetic{VPADDW, VPSUBW, VPMINSW, VPCMPGTW}
	doubleWords = arithmetic{VPADDD, VPSUBD, VPMINSD, VPCMPGTD}
)

// fold applies v = 2*min(v, line) - v, with the 32 bits at m as the line.
func (s isa) fold(a arithmetic, m Mem, coordinates []vector) {
	line := s.apply(VPBROADCASTD, m)
	if s == avx512 {
		Comment("With a mask, that is two instructions: 2*line - v where v is past the line.")
		twice := s.apply(a.add, line, line)
		for _, v := range coordinates {
			past := K()
			a.greater(line, v, past)
			a.subtract(v, twice, past, v)
		}
		return
	}
	for _, v := range coordinates {
		low := s.apply(a.minimum, line, v)
		a.add(low, low, low)
		a.subtract(v, low, v)
	}
}

// placeNarrow numbers the cells of dots after the first step and after the last. A dot is two 16-bit
// elements, so a step folds both axes at once, and one multiply-add gives its cell.
func placeNarrow(s isa) {
	const inFlight = 4
	TEXT("placeNarrow"+s.name, NOSPLIT, "func(dots *uint64, cells *[2][1024]uint32, n int, steps []uint32, boxes *[2][2]uint32) (inside bool)")
	dots, cells, n := Load(Param("dots"), GP64()), Load(Param("cells"), GP64()), Load(Param("n"), GP64())
	steps, end := slice("steps")
	LEAQ(Mem{Base: steps, Index: end, Scale: 4}, end)
	boxes := Mem{Base: Load(Param("boxes"), GP64())}
	far := [2]vector{s.zero(), s.zero()}

	Label("dots")
	var pairs [inFlight]vector
	for i := range pairs {
		pairs[i] = s.apply(VPACKSSDW, Mem{Base: dots, Disp: (2*i + 1) * s.bytes}, s.load(Mem{Base: dots, Disp: 2 * i * s.bytes}))
	}
	number := func(box int) {
		weights := s.apply(VPBROADCASTD, boxes.Offset(8*box))
		for i, v := range pairs {
			VPMAXUW(v, far[box], far[box])
			VMOVUPS(s.apply(VPMADDWD, weights, v), Mem{Base: cells, Disp: box*4*1024 + i*s.bytes})
		}
	}
	step := copyOf(steps)
	s.fold(words, Mem{Base: step}, pairs[:])
	number(0)
	JMP(LabelRef("next"))
	Label("step")
	s.fold(words, Mem{Base: step}, pairs[:])
	Label("next")
	ADDQ(U8(4), step)
	CMPQ(step, end)
	JB(LabelRef("step"))
	number(1)
	ADDQ(U32(2*inFlight*s.bytes), dots)
	ADDQ(U32(inFlight*s.bytes), cells)
	SUBQ(U8(inFlight*s.bytes/4), n)
	JG(LabelRef("dots"))

	beyond := func(box int) vector { return s.apply(VPSUBUSW, s.apply(VPBROADCASTD, boxes.Offset(8*box+4)), far[box]) }
	lane, inside := s.foldLanes(VORPS, s.apply(VORPS, beyond(0), beyond(1))), GP8()
	VPTEST(lane, lane)
	SETEQ(inside)
	Store(inside, Return("inside"))
	VZEROUPPER()
	RET()
}
