package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// scatter appends items of so many bytes to the blocks of their buckets, which are Go slices.
// The CPU cannot follow a thousand streams by itself, so each store prefetches its block's next line.
func scatter(size uint8) {
	TEXT(fmt.Sprint("scatter", 8*size), NOSPLIT, "func(open, items *byte, n int, factor uint64, shift uint) (done int)")
	open, items, n := Load(Param("open"), GP64()), Load(Param("items"), GP64()), Load(Param("n"), GP64())
	factor, shift := Load(Param("factor"), GP64()), Load(Param("shift"), GP64())
	done, item, bucket, base, length := GP64(), GP64(), GP64(), GP64(), GP64()
	field := func(word int) Mem { return Mem{Base: open, Index: bucket, Scale: 8, Disp: 8 * word} }
	move, value := MOVQ, Op(item)
	if size == 4 {
		move, value = MOVL, item.As32()
	}
	XORQ(done, done)
	JMP(LabelRef("test"))

	Label("item")
	move(Mem{Base: items, Index: done, Scale: size}, value)
	MOVQ(item, bucket)
	IMULQ(factor, bucket)
	SHRXQ(shift, bucket, bucket)
	LEAQ(Mem{Base: bucket, Index: bucket, Scale: 2}, bucket)
	MOVQ(field(1), length)
	CMPQ(length, field(2))
	JEQ(LabelRef("done"))
	MOVQ(field(0), base)
	move(value, Mem{Base: base, Index: length, Scale: size})
	PREFETCHT0(Mem{Base: base, Index: length, Scale: size, Disp: 64})
	INCQ(length)
	MOVQ(length, field(1))
	INCQ(done)
	Label("test")
	CMPQ(done, n)
	JLT(LabelRef("item"))

	Label("done")
	Store(done, Return("done"))
	RET()
}
