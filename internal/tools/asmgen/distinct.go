package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A claim of package origami/simd is, from the top: the slot, the rest of the cell's hash, and the cell's position.
const (
	slotBits     = 12
	positionBits = 11
)

// distinct plays one round of counting distinct cells. Package origami/simd explains the idea.
// It reaches the table by single moves, which are faster than the scatter and gather instructions.
func distinct(s isa) {
	lanes := s.bytes / 4
	TEXT("distinct"+s.name, NOSPLIT, "func(cells, table *uint32, n int) (won, undecided int)")
	cells, table, n := param("cells"), param("table"), param("n")

	at := GP64()
	element := func(lane int) Mem { return Mem{Base: cells, Index: at, Scale: 4, Disp: 4 * lane} }
	pass := func(label string, body func()) {
		XORQ(at, at)
		Label(label)
		body()
		ADDQ(U8(lanes), at)
		CMPQ(at, n)
		JB(LabelRef(label))
	}
	shift := copyOf(U32(32 - slotBits))

	Comment("Copies of the first cell fill the last vector.")
	VMOVUPS(s.apply(VPBROADCASTD, Mem{Base: cells}), Mem{Base: cells, Index: n, Scale: 4})
	position, step := s.apply(VPMOVZXBD, pattern(lanes, func(i int) int { return i })), s.splat(uint32(lanes))
	odd := s.splat(0x13c6ef << positionBits)
	line := copyOf(table)
	pass("hash", func() {
		Comment("An odd factor loses nothing, so a hash stands for its cell.")
		VMOVUPS(s.apply(VPADDD, position, s.apply(VPMULLD, element(0), odd)), element(0))
		VPADDD(step, position, position)
		for i := range lanes / 4 {
			PREFETCHT0(Mem{Base: line, Disp: 64 * i})
		}
		ADDQ(U32(lanes/4*64), line)
	})

	pass("claim", func() {
		for lane := range lanes {
			claim, slot := GP32(), GP64()
			MOVL(element(lane), claim)
			SHRXL(shift.As32(), claim, slot.As32())
			MOVL(claim, Mem{Base: table, Index: slot, Scale: 4})
		}
	})

	hashBits, won, undecided := s.splat(1<<32-1<<positionBits), cleared(), cleared()
	var zero vector
	if s == avx2 {
		zero = s.zero()
	}
	// look returns what the table holds for a vector of claims. Loading two claims at once spares the load units.
	look := func(first int) vector {
		var two reg.GPVirtual
		return s.loadEach(func(lane int) Mem {
			slot := two
			if lane%2 == 0 {
				two, slot = copyOf(element(first+lane)), GP64()
				SHRXL(shift.As32(), two.As32(), slot.As32())
			} else {
				SHRQ(U8(64-slotBits), slot)
			}
			return Mem{Base: table, Index: slot, Scale: 4}
		})
	}
	Comment("The table is read one vector ahead, or the steps after it would fill the CPU's queues while they wait.")
	XORQ(at, at)
	found := look(0)
	pass("look", func() {
		claims := s.load(element(0))
		difference := s.apply(VXORPS, claims, found)
		VMOVAPS(look(lanes), found)
		if s == avx2 {
			winners := GP64()
			VMOVMSKPS(s.apply(VPCMPEQD, zero, difference), winners.As32())
			POPCNTL(winners.As32(), winners.As32())
			ADDQ(winners, won)
			decided := s.apply(VPCMPEQD, zero, s.apply(VANDPS, hashBits, difference))
			keepUnset(s.apply(VPSRLD, U8(positionBits), claims), decided, undecided, func(hashes vector) {
				VMOVUPS(hashes, Mem{Base: cells, Index: undecided, Scale: 4})
			})
			return
		}
		winners, others := K(), K()
		VPTESTNMD(difference, difference, winners)
		VPTESTMD(hashBits, difference, others)
		Comment("The hashes of the undecided move up, over claims that have been read.")
		hashes := s.apply(VPSRLD, U8(positionBits), claims)
		VPCOMPRESSD(hashes, others, hashes)
		VMOVUPS(hashes, Mem{Base: cells, Index: undecided, Scale: 4})
		addCount(winners, won)
		addCount(others, undecided)
	})
	finish(won, undecided)
}

// loadEach fills the 32-bit elements of a vector one by one.
func (s isa) loadEach(from func(element int) Mem) vector {
	if s == avx2 {
		all := s.apply(VPBROADCASTD, from(0))
		for i := 1; i < 8; i++ {
			VPBLENDD(U8(1<<i), s.apply(VPBROADCASTD, from(i)), all, all)
		}
		return all
	}
	fill := func(four Op, first int) {
		VMOVD(from(first), four)
		for i := 1; i < 4; i++ {
			VPINSRD(U8(i), from(first+i), four, four)
		}
	}
	all := ZMM()
	fill(all.AsX(), 0)
	for quarter := 1; quarter < 4; quarter++ {
		four := XMM()
		fill(four, 4*quarter)
		VINSERTI32X4(U8(quarter), four, all, all)
	}
	return all
}

// addCount adds the number of a mask's lanes to sum.
func addCount(mask, sum reg.Register) {
	count := GP64()
	KMOVW(mask, count.As32())
	POPCNTQ(count, count)
	ADDQ(count, sum)
}
