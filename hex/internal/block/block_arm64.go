//go:build !purego

package block

import "github.com/foldhex/foldhex/internal/solve/kernel"

func vectorTotals(k kernel.Kernel, text []byte, _ Place, totals []Total) bool {
	if k == kernel.NEON {
		return totalsNEON(&text[0], &totals[0], len(totals)-1)
	}
	return portableTotals(text, totals)
}

func vectorReaches(k kernel.Kernel, texts []*Text, reaches []Reach) {
	if k != kernel.NEON {
		portableReaches(texts, reaches)
		return
	}
	for i, text := range texts {
		reachNEON(text, &reaches[i])
	}
}

//go:noescape
func totalsNEON(text *byte, totals *Total, blocks int) (ok bool)

//go:noescape
func reachNEON(text *Text, reach *Reach)
