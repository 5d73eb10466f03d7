package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The inner loops of package origami/auto, which has their twins in Go. They use no vectors:
// they are assembly for the sake of prefetches, which Go cannot express, and of BMI2's shifts.

// An itemLoop goes through a list with an index that counts up to 0, so that one instruction ends a turn.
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
func (l itemLoop) current(param string) Mem {
	end := Load(Param(param), GP64())
	LEAQ(Mem{Base: end, Index: Load(Param("n"), GP64()), Scale: l.size}, end)
	return Mem{Base: end, Index: l.index, Scale: l.size}
}

func (l itemLoop) run(body func()) {
	Label("item")
	body()
	INCQ(l.index)
	JNZ(LabelRef("item"))
	Label("done")
}

// scatter appends items of so many bytes to the blocks of their buckets, which are Go slices.
// Items of four bytes are cells, which need no factor. The CPU cannot follow a thousand streams by itself,
// so each store prefetches its block's next line.
func scatter(size uint8) {
	TEXT(fmt.Sprint("scatter", 8*size), NOSPLIT, "func(open, items *byte, n int, factor uint64, shift uint) (left int)")
	l := beginItems(size)
	open, factor, shift := Load(Param("open"), GP64()), Load(Param("factor"), GP64()), Load(Param("shift"), GP64())
	current := l.current("items")
	l.run(func() {
		item, bucket, base, length := GP64(), GP64(), GP64(), GP64()
		field := func(word int) Mem { return Mem{Base: open, Index: bucket, Scale: 8, Disp: 8 * word} }
		move, value := MOVQ, Op(item)
		if size == 4 {
			move, value = MOVL, item.As32()
		}
		move(current, value)
		if size == 4 {
			SHRXQ(shift, item, bucket)
		} else {
			MOVQ(item, bucket)
			IMULQ(factor, bucket)
			SHRXQ(shift, bucket, bucket)
		}
		LEAQ(Mem{Base: bucket, Index: bucket, Scale: 2}, bucket)
		MOVQ(field(1), length)
		CMPQ(length, field(2))
		JEQ(LabelRef("done"))
		MOVQ(field(0), base)
		move(value, Mem{Base: base, Index: length, Scale: size})
		PREFETCHT0(Mem{Base: base, Index: length, Scale: size, Disp: 64})
		INCQ(length)
		MOVQ(length, field(1))
	})
	NEGQ(l.index)
	Store(l.index, Return("left"))
	RET()
}

// mark sets the bits of cells in a piece of a grid, and prefetches as much of the next block.
func mark() {
	const pieceBits = 20
	TEXT("markBMI2", NOSPLIT, "func(piece *uint64, cells, next *uint32, n int)")
	l := beginItems(4)
	piece, current, ahead := Load(Param("piece"), GP64()), l.current("cells"), l.current("next")
	wordOfCell, one := GP32(), GP32()
	MOVL(U32((pieceBits-5)<<8|5), wordOfCell)
	MOVL(U32(1), one)
	l.run(func() {
		cell, word := GP32(), GP64()
		MOVL(current, cell)
		PREFETCHT0(ahead)
		BEXTRL(wordOfCell, cell, word.As32())
		SHLXL(cell, one, cell)
		ORL(cell, Mem{Base: piece, Index: word, Scale: 4})
	})
	RET()
}

// claim puts keys into the free slots of a table, and prefetches as much of the next block.
func claim() {
	TEXT("claimBMI2", NOSPLIT, "func(slots, keys, next *uint64, n int, factor uint64, shift uint) (placed, left int)")
	placed, left := GP64(), GP64()
	XORQ(placed, placed)
	XORQ(left, left)
	l := beginItems(8)
	slots, keys := Load(Param("slots"), GP64()), Load(Param("keys"), GP64())
	factor, shift := Load(Param("factor"), GP64()), Load(Param("shift"), GP64())
	current, ahead := l.current("keys"), l.current("next")
	l.run(func() {
		key, slot, held := GP64(), GP64(), GP64()
		MOVQ(current, key)
		PREFETCHT0(ahead)
		MOVQ(key, slot)
		IMULQ(factor, slot)
		SHRXQ(shift, slot, slot)
		MOVQ(Mem{Base: slots, Index: slot, Scale: 8}, held)
		MOVQ(key, Mem{Base: keys, Index: left, Scale: 8})
		XORQ(I32(-1<<31), key)
		Comment("Comparing with 1 sets the carry for 0 alone.")
		CMPQ(held, U8(1))
		CMOVQCS(key, held)
		ADCQ(U8(0), placed)
		MOVQ(held, Mem{Base: slots, Index: slot, Scale: 8})
		SUBQ(key, held)
		ADDQ(I8(-1), held)
		ADCQ(U8(0), left)
	})
	Store(placed, Return("placed"))
	Store(left, Return("left"))
	RET()
}
