//go:build !purego

package block

import "github.com/foldhex/foldhex/internal/kernel"

func vectorTotals(k kernel.Kernel, text []byte, totals []Total) bool {
	switch k {
	case kernel.AVX512:
		return totalsAVX512(&text[0], &totals[0], len(totals)-1)
	case kernel.AVX2:
		return totalsAVX2(&text[0], &totals[0], len(totals)-1)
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

// The assembly is written by internal/asmgen.

//go:noescape
func totalsAVX512(text *byte, totals *Total, blocks int) (ok bool)

//go:noescape
func totalsAVX2(text *byte, totals *Total, blocks int) (ok bool)

//go:noescape
func reachesAVX512(texts **Text, reaches *Reach, blocks int)

//go:noescape
func reachesAVX2(texts **Text, reaches *Reach, blocks int)
