//go:build purego || !(amd64 || arm64)

package simd

import "github.com/foldhex/foldhex/internal/solve/kernel"

func sumBlocks(_ kernel.Kernel, text []byte, totals []Total) bool {
	return portableTotals(text, totals)
}

func (t *Text) extend(e *Extent, blocks []uint16) { t.portableExtend(e, blocks) }

func listMoves(_ kernel.Kernel, text, moves []byte) int { return portableMoves(text, moves) }
