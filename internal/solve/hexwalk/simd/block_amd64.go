//go:build !purego

package simd

import (
	"unsafe"

	"github.com/foldhex/foldhex/internal/solve/kernel"
)

func sumBlocks(k kernel.Kernel, text []byte, totals []Total) bool {
	switch blocks := len(totals) - 1; k {
	case kernel.AVX512:
		return totalsAVX512(&text[0], &totals[0], blocks)
	case kernel.AVX2:
		return totalsAVX2(&text[0], &totals[0], blocks)
	}
	return portableTotals(text, totals)
}

func (t *Text) extend(e *Extent, blocks []uint16) {
	var padded [8]int32 // a whole vector
	switch text := unsafe.SliceData(t.bytes); t.kernel {
	case kernel.AVX512:
		extentAVX512(text, &t.tail[0], t.whole, &t.totals[0], blocks, &padded)
	case kernel.AVX2:
		extentAVX2(text, &t.tail[0], t.whole, &t.totals[0], blocks, &padded)
	default:
		t.portableExtend(e, blocks)
		return
	}
	*e = Extent(padded[:])
}

func listMoves(k kernel.Kernel, text, moves []byte) int {
	switch k {
	case kernel.AVX512:
		return movesAVX512(&text[0], len(text)-1, &moves[0])
	case kernel.AVX2:
		return movesAVX2(&text[0], len(text)-1, &moves[0], compressShuffles())
	}
	return portableMoves(text, moves)
}

// The assembly is written by internal/tools/asmgen.

//go:noescape
func totalsAVX512(text *byte, totals *Total, blocks int) (ok bool)

//go:noescape
func totalsAVX2(text *byte, totals *Total, blocks int) (ok bool)

//go:noescape
func extentAVX512(text, tail *byte, whole int, totals *Total, blocks []uint16, extent *[8]int32)

//go:noescape
func extentAVX2(text, tail *byte, whole int, totals *Total, blocks []uint16, extent *[8]int32)

//go:noescape
func movesAVX512(text *byte, pairs int, moves *byte) (n int)

//go:noescape
func movesAVX2(text *byte, pairs int, moves *byte, shuffles *[256]uint64) (n int)
