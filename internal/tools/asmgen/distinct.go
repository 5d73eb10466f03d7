package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// slotBits is the size of package batch's table of claims.
const slotBits = 12

// distinct plays one round of counting distinct cells. Package batch explains the idea.
// It reaches the table by single moves, which are faster than the scatter and gather instructions.
func distinct() {
	s := avx512
	const lanes = 16
	TEXT("distinctAVX512", NOSPLIT, "func(cells, slots, claims, table *uint32, n int) (won, undecided int)")
	cells, slots, claims := Load(Param("cells"), GP64()), Load(Param("slots"), GP64()), Load(Param("claims"), GP64())
	table, n := Load(Param("table"), GP64()), Load(Param("n"), GP64())

	at := GP64()
	element := func(list reg.Register, lane int) Mem { return Mem{Base: list, Index: at, Scale: 4, Disp: 4 * lane} }
	slotOf := func(lane int) Mem {
		slot := GP64()
		MOVL(element(slots, lane), slot.As32())
		return Mem{Base: table, Index: slot, Scale: 4}
	}
	pass := func(label string, body func()) {
		XORQ(at, at)
		Label(label)
		body()
		ADDQ(U8(lanes), at)
		CMPQ(at, n)
		JB(LabelRef(label))
	}
	limit, step := s.apply(VPBROADCASTD, n.(reg.GPVirtual).As32()), s.splat(lanes)
	maskedPass := func(label string, body func(index vector, belowN reg.Register)) {
		index, belowN := s.apply(VPMOVZXBD, pattern(lanes, func(i int) int { return i })), K()
		pass(label, func() {
			VPCMPGTD(index, limit, belowN)
			body(index, belowN)
			VPADDD(step, index, index)
		})
	}

	odd, spare := s.splat(0x9e3779b1), s.splat(1<<slotBits)
	maskedPass("hash", func(index vector, belowN reg.Register) {
		Comment("An odd factor loses nothing, so a hash stands for its cell. Lanes past n get the spare slot.")
		hash := s.apply(VPMULLD, element(cells, 0), odd)
		VMOVUPS(hash, element(cells, 0))
		VMOVUPS(s.apply(VPBLENDMD, s.apply(VPSRLD, U8(32-slotBits), hash), spare, belowN), element(slots, 0))
		VMOVUPS(s.apply(VPADDD, index, s.apply(VPSLLD, U8(slotBits), hash)), element(claims, 0))
	})

	pass("claim", func() {
		for lane := range lanes {
			claim := GP32()
			MOVL(element(claims, lane), claim)
			MOVL(claim, slotOf(lane))
		}
	})

	won, undecided, hashBits := GP64(), GP64(), s.splat(1<<32-1<<slotBits)
	XORQ(won, won)
	XORQ(undecided, undecided)
	maskedPass("look", func(_ vector, belowN reg.Register) {
		difference := s.apply(VXORPS, element(claims, 0), loadEach(slotOf))
		winners, others := K(), K()
		VPTESTNMD(difference, difference, belowN, winners)
		VPTESTMD(hashBits, difference, belowN, others)
		Comment("The undecided move up, over cells that have been read.")
		hash := s.load(element(cells, 0))
		VPCOMPRESSD(hash, others, hash)
		VMOVUPS(hash, Mem{Base: cells, Index: undecided, Scale: 4})
		addCount(winners, won)
		addCount(others, undecided)
	})
	Store(won, Return("won"))
	Store(undecided, Return("undecided"))
	VZEROUPPER()
	RET()
}

// loadEach fills the sixteen elements of a vector one by one.
func loadEach(from func(element int) Mem) vector {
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
