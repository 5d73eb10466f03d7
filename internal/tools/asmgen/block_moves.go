package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A codeReader names the moves of a hex walk that is known to be valid.
type codeReader struct {
	isa
	first, second vector
}

func newCodeReader(s isa) codeReader {
	return codeReader{s, s.eachLane(table("firstCode")), s.eachLane(table("secondCode"))}
}

// codes returns the code of the move that starts at each byte of a vector, or 0.
func (c codeReader) codes(text Mem) vector {
	return c.apply(VPADDB, c.apply(VPSHUFB, text, c.first), c.apply(VPSHUFB, text.Offset(1), c.second))
}

// slots returns a code for each two bytes of two vectors, since two neighbours start at most one move.
// Each lane has eight slots from that lane of the first vector, and then eight from the second.
func (c codeReader) slots(text Mem, ones vector) vector {
	low := c.apply(VPMADDUBSW, ones, c.codes(text))
	return c.apply(VPACKUSWB, c.apply(VPMADDUBSW, ones, c.codes(text.Offset(c.bytes))), low)
}

// movesAVX512 lists moves by compressing the codes that are not 0.
func movesAVX512() {
	TEXT("movesAVX512", NOSPLIT, "func(text *byte, pairs int, moves *byte) (n int)")
	s := avx512
	reader, codeMove := newCodeReader(s), s.eachLane(table("codeMove"))
	eachPiece(s.bytes, func(text Mem, out reg.Register) {
		codes, isMove, count := reader.codes(text), K(), GP64()
		VPTESTMB(codes, codes, isMove)
		VPSHUFB(codes, codeMove, codes)
		VPCOMPRESSB(codes, isMove, codes) // Compressing straight to memory is far slower on AMD.
		VMOVUPS(codes, Mem{Base: out})
		KMOVQ(isMove, count)
		POPCNTQ(count, count)
		ADDQ(count, out)
	})
}

// movesAVX2 compresses eight slots at a time, with a shuffle from a table.
func movesAVX2() {
	TEXT("movesAVX2", NOSPLIT, "func(text *byte, pairs int, moves *byte, shuffles *[256]uint64) (n int)")
	s := avx2
	shuffles := param("shuffles")
	reader, codeMove, ones, zero := newCodeReader(s), s.eachLane(table("codeMove")), s.splatByte(1), s.zero()
	eachPiece(2*s.bytes, func(text Mem, out reg.Register) {
		slots, isMove := reader.slots(text, ones), GP64()
		VPMOVMSKB(s.apply(VPCMPGTB, zero, slots), isMove.As32())
		VPSHUFB(slots, codeMove, slots)
		upper := XMM()
		VEXTRACTI128(U8(1), slots, upper)
		for half := range 2 {
			for lane, moves := range []reg.Register{slots.AsX(), upper} {
				mask, packed := shifted(SHRQ, isMove, 16*lane+8*half), XMM()
				MOVBQZX(mask.As8(), mask)
				VMOVQ(Mem{Base: shuffles, Index: mask, Scale: 8}, packed)
				VPSHUFB(packed, moves, packed)
				VMOVQ(packed, Mem{Base: out})
				POPCNTQ(mask, mask)
				ADDQ(mask, out)
				if half == 0 {
					VPSRLDQ(U8(8), moves, moves)
				}
			}
		}
	})
}

// eachPiece is the loop and the end of a kernel that lists moves. Its body advances out.
func eachPiece(size int, body func(text Mem, out reg.Register)) {
	text, pairs, out := param("text"), param("pairs"), param("moves")
	Label("piece")
	body(Mem{Base: text}, out)
	ADDQ(U8(size), text)
	SUBQ(U8(size), pairs)
	JG(LabelRef("piece"))
	SUBQ(param("moves"), out)
	finish(out)
}
