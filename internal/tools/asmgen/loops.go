package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The inner loops of package origami/auto, which has their twins in Go. They use no vectors:
// they are assembly for the sake of prefetches, which Go cannot express, and of BMI2's shifts.

// An itemLoop goes through a list with an index that counts up to 0.
type itemLoop struct {
	index reg.GPVirtual
	size  uint8
}

// beginItems jumps to "done" for an empty list.
func beginItems(size uint8) itemLoop {
	l := itemLoop{GP64(), size}
	Load(Param("n"), l.index)
	NEGQ(l.index)
	JZ(LabelRef("done"))
	return l
}

// current returns the current item of the list that a parameter points at.
func (l itemLoop) current(name string) Mem {
	end := param(name)
	LEAQ(Mem{Base: end, Index: param("n"), Scale: l.size}, end)
	return Mem{Base: end, Index: l.index, Scale: l.size}
}

// grouped is the number of items whose table entries are updated before any of them is stored.
// The address of that store comes from a load. Once a table entry has been loaded too early, the CPU makes
// its loads wait for the addresses of all earlier stores, and so would take one item at a time.
const grouped = 4

// runWhile repeats a body that takes so many items, as long as there are at least atLeast.
func (l itemLoop) runWhile(label string, items, atLeast int, body func()) {
	JMP(LabelRef(label + "More"))
	Label(label)
	body()
	ADDQ(U8(items), l.index)
	Label(label + "More")
	CMPQ(l.index, I8(-atLeast))
	JLE(LabelRef(label))
}

// scatter appends items of so many bytes to the blocks of their buckets, through the cursors of package origami/auto.
// Items of four bytes are cells, which need no factor. The CPU cannot follow a thousand streams by itself,
// so each store prefetches its block's next line.
func scatter(size uint8) {
	const roomBits = 16
	TEXT(fmt.Sprint("scatter", 8*size), NOSPLIT,
		"func(cursors *uint64, items *byte, n int, factor uint64, shift uint) (left int)")
	l := beginItems(size)
	cursors, factor, shift := param("cursors"), param("factor"), param("shift")
	current := l.current("items")
	move := MOVQ
	if size == 4 {
		move = MOVL
	}
	load := func(i int) (whole reg.GPVirtual, item Op) {
		whole = GP64()
		if item = whole; size == 4 {
			item = whole.As32()
		}
		move(current.Offset(i*int(size)), item)
		return whole, item
	}
	reserve := func(i int, ifFull string) (cursor reg.GPVirtual) {
		bucket, _ := load(i)
		if size == 8 {
			IMULQ(factor, bucket)
		}
		SHRXQ(shift, bucket, bucket)
		entry := Mem{Base: cursors, Index: bucket, Scale: 8}
		cursor, next := copyOf(entry), GP64()
		TESTW(cursor.As16(), cursor.As16())
		JZ(LabelRef(ifFull))
		LEAQ(Mem{Base: cursor, Disp: int(size)<<roomBits - 1}, next)
		MOVQ(next, entry)
		return cursor
	}
	store := func(reserved ...reg.GPVirtual) {
		for i, cursor := range reserved {
			_, item := load(i)
			SARQ(U8(roomBits), cursor)
			move(item, Mem{Base: cursor})
			PREFETCHT0(Mem{Base: cursor, Disp: 64})
		}
	}

	var reserved []reg.GPVirtual
	l.runWhile("group", grouped, grouped, func() {
		for i := range grouped {
			reserved = append(reserved, reserve(i, fmt.Sprint("full", i)))
		}
		store(reserved...)
	})
	l.runWhile("item", 1, 1, func() { store(reserve(0, "done")) })
	for i := range grouped {
		JMP(LabelRef("done"))
		Label(fmt.Sprint("full", i))
		store(reserved[:i]...)
		ADDQ(U8(i), l.index)
	}
	Label("done")
	NEGQ(l.index)
	Store(l.index, Return("left"))
	RET()
}

// mark sets the bits of cells in a piece of a grid, and prefetches as much of the next block.
func mark() {
	const pieceBits = 20
	TEXT("markBMI2", NOSPLIT, "func(piece *uint64, cells, next *uint32, n int)")
	l := beginItems(4)
	piece, current, ahead := param("piece"), l.current("cells"), l.current("next")
	wordOfCell, one := GP32(), GP32()
	MOVL(U32((pieceBits-5)<<8|5), wordOfCell)
	MOVL(U32(1), one)
	markSome := func(n int) {
		PREFETCHT0(ahead)
		for i := range n {
			cell, word := GP32(), GP64()
			MOVL(current.Offset(4*i), cell)
			BEXTRL(wordOfCell, cell, word.As32())
			SHLXL(cell, one, cell)
			ORL(cell, Mem{Base: piece, Index: word, Scale: 4})
		}
	}
	l.runWhile("group", grouped, grouped, func() { markSome(grouped) })
	l.runWhile("item", 1, 1, func() { markSome(1) })
	Label("done")
	RET()
}

// claim puts keys into the free slots of a table, and prefetches as much of the next block.
// In a table that may not fit a core's own cache, it also prefetches the slots of keys that come soon.
func claim() {
	const largeTableBits, soon = 16, 32
	TEXT("claimBMI2", NOSPLIT, "func(slots, keys, next *uint64, n int, factor uint64, shift uint) (placed, left int)")
	// The place of the next key that is left over is counted from the slots, which saves a register.
	firstKey := func() reg.Register {
		words := param("keys")
		SUBQ(param("slots"), words)
		SARQ(U8(3), words)
		return words
	}
	placed, left := GP64(), firstKey()
	XORQ(placed, placed)
	l := beginItems(8)
	slots, factor, shift := param("slots"), param("factor"), param("shift")
	current, ahead := l.current("keys"), l.current("next")
	slotOf := func(key Mem) Mem {
		slot := copyOf(key)
		IMULQ(factor, slot)
		SHRXQ(shift, slot, slot)
		return Mem{Base: slots, Index: slot, Scale: 8}
	}
	claimSome := func(n int) {
		PREFETCHT0(ahead)
		differences := make([]reg.GPVirtual, n)
		for i := range n {
			slot, key, held := slotOf(current.Offset(8*i)), GP64(), GP64()
			MOVQ(slot, held)
			MOVQ(I32(-1<<31), key)
			XORQ(current.Offset(8*i), key)
			Comment("Comparing with 1 sets the carry for 0 alone.")
			CMPQ(held, U8(1))
			CMOVQCS(key, held)
			ADCQ(U8(0), placed)
			MOVQ(held, slot)
			SUBQ(key, held)
			differences[i] = held
		}
		for i, difference := range differences {
			MOVQ(copyOf(current.Offset(8*i)), Mem{Base: slots, Index: left, Scale: 8})
			ADDQ(I8(-1), difference)
			ADCQ(U8(0), left)
		}
	}
	CMPQ(shift, U8(64-largeTableBits))
	JA(LabelRef("groupMore"))
	l.runWhile("prefetching", grouped, grouped+soon, func() {
		for i := range grouped {
			PREFETCHT0(slotOf(current.Offset(8 * (soon + i))))
		}
		claimSome(grouped)
	})
	l.runWhile("group", grouped, grouped, func() { claimSome(grouped) })
	l.runWhile("item", 1, 1, func() { claimSome(1) })
	Label("done")
	SUBQ(firstKey(), left)
	Store(placed, Return("placed"))
	Store(left, Return("left"))
	RET()
}
