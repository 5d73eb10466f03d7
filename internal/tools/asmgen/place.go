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

// foldAll applies v = 2*min(v, line) - v for each line of the named parameter.
func (s isa) foldAll(lines string, coordinates []vector) {
	next, left := slice(lines)
	TESTQ(left, left)
	JZ(LabelRef(lines + "Folded"))
	Label(lines)
	line := s.apply(VPBROADCASTD, Mem{Base: next})
	if s == avx512 {
		Comment("With a mask, that is two instructions: 2*line - v where v is past the line.")
		twice := s.apply(VPADDD, line, line)
		for _, v := range coordinates {
			past := K()
			VPCMPGTD(line, v, past)
			VPSUBD(v, twice, past, v)
		}
	} else {
		for _, v := range coordinates {
			low := s.apply(VPMINSD, line, v)
			VPADDD(low, low, low)
			VPSUBD(v, low, v)
		}
	}
	ADDQ(U8(4), next)
	DECQ(left)
	JNZ(LabelRef(lines))
	Label(lines + "Folded")
}
