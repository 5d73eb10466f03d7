package main

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type vector = reg.VecVirtual

// An isa is a vector width. Its methods cover the instructions that AVX2 and AVX-512
// spell differently, so that one generator can serve both.
type isa struct {
	name  string
	bytes int
}

var (
	avx2   = isa{"AVX2", 32}
	avx512 = isa{"AVX512", 64}
)

// lanes is the number of 16-byte lanes, within which byte shuffles work.
func (s isa) lanes() int { return s.bytes / 16 }

func (s isa) vector() vector {
	if s == avx512 {
		return ZMM()
	}
	return YMM()
}

// apply emits an instruction with a fresh destination.
// As in Go's assembly, the operands come last first: apply(VPSUBB, b, a) is a - b.
func (s isa) apply(instruction func(...Op), operands ...Op) vector {
	v := s.vector()
	instruction(append(operands, v)...)
	return v
}

// zero writes its register first. Otherwise avo would take it to be in use from the start.
func (s isa) zero() vector { return s.splat(0) }

func (s isa) load(m Mem) vector { return s.apply(VMOVUPS, m) }

// splat fills a vector with one 32-bit value.
func (s isa) splat(value uint32) vector {
	return s.apply(VPBROADCASTD, constant(binary.LittleEndian.AppendUint32(nil, value)))
}

func (s isa) splatByte(b byte) vector { return s.splat(uint32(b) * 0x01010101) }

// eachLane fills every lane with the 16 bytes at m.
func (s isa) eachLane(m Mem) vector {
	v := s.vector()
	if s == avx512 {
		VBROADCASTI32X4(m, v)
	} else {
		VBROADCASTI128(m, v)
	}
	return v
}

// twoLanes loads each lane of an AVX2 vector from its own place.
func twoLanes(low, high Mem) vector {
	v := avx2.eachLane(low)
	VINSERTI128(U8(1), high, v, v)
	return v
}

// orDifference sets in sum the bits in which a and b differ.
func (s isa) orDifference(a, b, sum vector) {
	if s == avx512 {
		VPTERNLOGD(U8(0xf6), a, b, sum)
	} else {
		VORPS(s.apply(VXORPS, a, b), sum, sum)
	}
}

// foldLanes combines all lanes of v into one.
func (s isa) foldLanes(combine func(...Op), v vector) vector {
	if s == avx512 {
		half := YMM()
		VEXTRACTI64X4(U8(1), v, half)
		combine(v.AsY(), half, half)
		v = half
	}
	lane := XMM()
	VEXTRACTI128(U8(1), v, lane)
	combine(v.AsX(), lane, lane)
	return lane
}

// foldElements combines the four 32-bit elements of a lane, and leaves the result in each.
func foldElements(combine func(...Op), lane vector) vector {
	other := XMM()
	for _, swap := range []U8{0b01_00_11_10, 0b10_11_00_01} {
		VPSHUFD(swap, lane, other)
		combine(other, lane, lane)
	}
	return lane
}

// keepUnset moves to the front the 32-bit elements of an AVX2 vector for which drop is 0,
// and adds their number to count. It calls store before count changes.
func keepUnset(v, drop vector, count reg.Register, store func(kept vector)) {
	// An entry has the positions of the kept elements, four bits each.
	var orders []byte
	for dropped := range 256 {
		var order uint32
		for i := 7; i >= 0; i-- {
			if dropped>>i&1 == 0 {
				order = order<<4 | uint32(i)
			}
		}
		orders = binary.LittleEndian.AppendUint32(orders, order)
	}
	s, table, dropped := avx2, GP64(), GP64()
	LEAQ(constant(orders), table)
	VMOVMSKPS(drop, dropped.As32())
	order := s.apply(VPBROADCASTD, Mem{Base: table, Index: dropped, Scale: 4})
	store(s.apply(VPERMD, v, s.apply(VPSRLVD, pattern(32, func(i int) int { return []int{i, 0, 0, 0}[i%4] }), order)))
	XORL(U32(0xff), dropped.As32())
	POPCNTL(dropped.As32(), dropped.As32())
	ADDQ(dropped, count)
}

var constants = map[string]Mem{}

// constant returns read-only memory that holds data, whose length is a multiple of 4.
func constant(data []byte) Mem {
	if _, known := constants[string(data)]; !known {
		// Should two constants share a checksum, the assembler refuses the second.
		constants[string(data)] = GLOBL(fmt.Sprintf("const%08x", crc32.ChecksumIEEE(data)), RODATA|NOPTR)
		for i := 0; i < len(data); i += 4 {
			DATA(i, U32(binary.LittleEndian.Uint32(data[i:])))
		}
	}
	return constants[string(data)]
}

// pattern returns a constant of n bytes made by at.
func pattern(n int, at func(i int) int) Mem {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(at(i))
	}
	return constant(data)
}

// copyOf moves a register, a word of memory or a number into a fresh register.
func copyOf(from Op) reg.GPVirtual {
	c := GP64()
	MOVQ(from, c)
	return c
}

// cleared returns a fresh register that holds 0.
func cleared() reg.GPVirtual {
	r := GP64()
	XORQ(r, r)
	return r
}

func shifted(shift func(...Op), r reg.Register, by int) reg.GPVirtual {
	c := copyOf(r)
	shift(U8(by), c)
	return c
}

// param loads a parameter of one word.
func param(name string) reg.Register { return Load(Param(name), GP64()) }

// slice loads the base and length of a slice parameter.
func slice(name string) (base, length reg.Register) {
	return Load(Param(name).Base(), GP64()), Load(Param(name).Len(), GP64())
}

// finish ends a kernel that has used vectors, and returns the results.
func finish(results ...reg.Register) {
	for i, result := range results {
		Store(result, ReturnIndex(i))
	}
	VZEROUPPER()
	RET()
}

// returnIsZero ends a kernel whose result tells whether a vector is 0.
func (s isa) returnIsZero(v vector) {
	lane, isZero := s.foldLanes(VORPS, v), GP8()
	VPTEST(lane, lane)
	SETEQ(isZero)
	finish(isZero)
}
