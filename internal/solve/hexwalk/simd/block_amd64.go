//go:build !purego

package simd

import (
	"unsafe"

	"github.com/foldhex/foldhex/internal/solve/kernel"
)

// A core fetches more from memory when it reads several pages side by side than one after another.
// From the cache, that order is slower.
const (
	streams       = 8
	blocksPerPage = 4096 / Size
)

// strideFor returns how many blocks apart the streams run, which is at most blocks.
func strideFor(blocks int, from Place) int {
	if from == Cache || blocks < streams*blocksPerPage {
		return 1
	}
	return (blocks+streams-1)/streams | 1 // Odd, or the streams would compete for the same cache sets.
}

func sumBlocks(k kernel.Kernel, text []byte, from Place, totals []Total) bool {
	switch blocks := len(totals) - 1; k {
	case kernel.AVX512:
		return totalsAVX512(&text[0], &totals[0], blocks, strideFor(blocks, from))
	case kernel.AVX2:
		return totalsAVX2(&text[0], &totals[0], blocks, strideFor(blocks, from))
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
func totalsAVX512(text *byte, totals *Total, blocks, stride int) (ok bool)

//go:noescape
func totalsAVX2(text *byte, totals *Total, blocks, stride int) (ok bool)

//go:noescape
func extentAVX512(text, tail *byte, whole int, totals *Total, blocks []uint16, extent *[8]int32)

//go:noescape
func extentAVX2(text, tail *byte, whole int, totals *Total, blocks []uint16, extent *[8]int32)

//go:noescape
func movesAVX512(text *byte, pairs int, moves *byte) (n int)

//go:noescape
func movesAVX2(text *byte, pairs int, moves *byte, shuffles *[256]uint64) (n int)
