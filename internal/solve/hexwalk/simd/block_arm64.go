//go:build !purego

package simd

import "github.com/foldhex/foldhex/internal/solve/kernel"

func sumBlocks(k kernel.Kernel, text []byte, totals []Total) bool {
	if k == kernel.NEON {
		return totalsNEON(&text[0], &totals[0], len(totals)-1)
	}
	return portableTotals(text, totals)
}

func (t *Text) extend(e *Extent, blocks []uint16) {
	if t.kernel != kernel.NEON {
		t.portableExtend(e, blocks)
		return
	}
	for _, i := range blocks {
		var r reach
		reachNEON(t.block(int(i)), &r)
		e.include(&t.totals[i], &r)
	}
}

func listMoves(k kernel.Kernel, text, moves []byte) int {
	if k == kernel.NEON {
		return movesNEON(&text[0], len(text)-1, &moves[0], compressShuffles())
	}
	return portableMoves(text, moves)
}

//go:noescape
func totalsNEON(text *byte, totals *Total, blocks int) (ok bool)

//go:noescape
func reachNEON(text *block, out *reach)

//go:noescape
func movesNEON(text *byte, pairs int, moves *byte, shuffles *[256]uint64) (n int)
