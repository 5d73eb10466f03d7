package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// place folds dots and numbers their cells. It keeps four vectors of each coordinate
// in flight, since every fold has to wait for the one before.
func place(s isa) {
	const inFlight = 4
	TEXT("place"+s.name, NOSPLIT,
		"func(dots *uint64, cells *uint32, n int, xs, ys [][3]uint32, box *[4]uint32) (farX, farY uint32)")
	dots, cells, n := param("dots"), param("cells"), param("n")
	box := Mem{Base: param("box")}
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
	left, top, width := s.field(box, 0), s.field(box, 1), s.field(box, 2)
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
		value := GP32()
		VMOVD(foldElements(VPMAXUD, s.foldLanes(VPMAXUD, far[i])), value)
		Store(value, Return(result))
	}
	finish()
}

// foldAll takes each step of the named parameter: a line, then the period and reciprocal of a wave, or zeros.
func (s isa) foldAll(steps string, coordinates []vector) {
	next, left := slice(steps)
	step := Mem{Base: next}
	TESTQ(left, left)
	JZ(LabelRef(steps + "Folded"))
	Label(steps)
	s.fold(step, coordinates)
	CMPL(step.Offset(4), U8(0))
	JNE(LabelRef(steps + "Wave"))
	Label(steps + "Next")
	ADDQ(U8(12), next)
	DECQ(left)
	JNZ(LabelRef(steps))
	JMP(LabelRef(steps + "Folded"))
	Label(steps + "Wave")
	s.wave(step, coordinates)
	JMP(LabelRef(steps + "Next"))
	Label(steps + "Folded")
}

// wave is the twin of step.wave in package origami/simd.
func (s isa) wave(step Mem, coordinates []vector) {
	period, reciprocal, minusOne := s.field(step, 1), s.field(step, 2), s.splatByte(0xff)
	for _, v := range coordinates {
		u := s.apply(VPSUBD, minusOne, s.apply(VPMAXSD, minusOne, v))
		Comment("The quotients are the high halves of 64-bit products, two to a lane.")
		product := func(unpack func(...Op)) vector { return s.apply(VPMULUDQ, reciprocal, s.apply(unpack, u, u)) }
		quotients := s.apply(VSHUFPS, U8(0b11_01_11_01), product(VUNPCKHPS), product(VUNPCKLPS))
		VPSUBD(s.apply(VPMULLD, period, quotients), u, u)
		VPABSD(u, u)
		VPMINSD(s.apply(VPSUBD, u, period), u, u)
		VPMINSD(s.apply(VPADDD, minusOne, u), v, v)
	}
}

// fold applies v = 2*min(v, line) - v, with the 32 bits at m as the line.
func (s isa) fold(m Mem, coordinates []vector) {
	line := s.apply(VPBROADCASTD, m)
	if s == avx512 {
		Comment("With a mask, that is two instructions: 2*line - v where v is past the line.")
		twice := s.apply(VPADDD, line, line)
		for _, v := range coordinates {
			past := K()
			VPCMPGTD(line, v, past)
			VPSUBD(v, twice, past, v)
		}
		return
	}
	for _, v := range coordinates {
		low := s.apply(VPMINSD, line, v)
		VPADDD(low, low, low)
		VPSUBD(v, low, v)
	}
}

// field fills a vector with field i of a struct whose fields have 32 bits each.
func (s isa) field(m Mem, i int) vector { return s.apply(VPBROADCASTD, m.Offset(4*i)) }

// placeHalved follows a HalvedPlan of package origami/simd, with a dot in two 16-bit elements.
func placeHalved(s isa) {
	TEXT("placeHalved"+s.name, NOSPLIT,
		"func(dots *uint64, afterFirst, afterLast *uint32, n int, plan *[8]uint32) (inside bool)")
	dots, n, plan, at := param("dots"), param("n"), Mem{Base: param("plan")}, cleared()
	centre, reach, period, reciprocal := s.field(plan, 0), s.field(plan, 1), s.field(plan, 2), s.field(plan, 3)
	numbering := func(cells string, which int) func(pairs vector) {
		to := Mem{Base: param(cells), Index: at, Scale: 4}
		weights, offset := s.field(plan, 4+which), s.field(plan, 6+which)
		return func(pairs vector) { VMOVUPS(s.apply(VPADDD, offset, s.apply(VPMADDWD, weights, pairs)), to) }
	}
	numberFirst, numberLast := numbering("afterFirst", 0), numbering("afterLast", 1)
	far, lowestWave := s.zero(), s.splatByte(0xff)

	Label("dots")
	next := Mem{Base: dots, Index: at, Scale: 8}
	distance := s.apply(VPABSW, s.apply(VPSUBW, centre, s.apply(VPACKSSDW, next.Offset(s.bytes), s.load(next))))
	VPMAXUW(distance, far, far)
	numberFirst(distance)
	Comment("The rounded quotient may be off by one, which taking the lower of r and period - r makes up for.")
	nearest := s.apply(VPMULLW, period, s.apply(VPMULHRSW, reciprocal, distance))
	r := s.apply(VPABSW, s.apply(VPSUBW, nearest, distance))
	wave := s.apply(VPMINSW, s.apply(VPSUBW, r, period), r)
	VPMINUW(wave, lowestWave, lowestWave)
	numberLast(wave)
	ADDQ(U8(s.bytes/4), at)
	CMPQ(at, n)
	JB(LabelRef("dots"))

	s.returnIsZero(s.apply(VORPS, s.apply(VPSUBUSW, reach, far), s.apply(VPSUBUSW, lowestWave, s.splat(1<<16|1))))
}
