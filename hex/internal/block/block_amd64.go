//go:build !purego

package block

import "github.com/foldhex/foldhex/internal/solve/kernel"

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

func vectorTotals(k kernel.Kernel, text []byte, from Place, totals []Total) bool {
	switch blocks := len(totals) - 1; k {
	case kernel.AVX512:
		return totalsAVX512(&text[0], &totals[0], blocks, strideFor(blocks, from))
	case kernel.AVX2:
		return totalsAVX2(&text[0], &totals[0], blocks, strideFor(blocks, from))
	}
	return portableTotals(text, totals)
}

func vectorReaches(k kernel.Kernel, texts []*Text, reaches []Reach) {
	switch k {
	case kernel.AVX512:
		reachesAVX512(&texts[0], &reaches[0], len(texts))
	case kernel.AVX2:
		reachesAVX2(&texts[0], &reaches[0], len(texts))
	default:
		portableReaches(texts, reaches)
	}
}

// The assembly is written by internal/tools/asmgen.

//go:noescape
func totalsAVX512(text *byte, totals *Total, blocks, stride int) (ok bool)

//go:noescape
func totalsAVX2(text *byte, totals *Total, blocks, stride int) (ok bool)

//go:noescape
func reachesAVX512(texts **Text, reaches *Reach, blocks int)

//go:noescape
func reachesAVX2(texts **Text, reaches *Reach, blocks int)
