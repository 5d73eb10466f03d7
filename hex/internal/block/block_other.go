//go:build purego || !(amd64 || arm64)

package block

import "github.com/foldhex/foldhex/internal/solve/kernel"

func vectorTotals(_ kernel.Kernel, text []byte, _ Place, totals []Total) bool {
	return portableTotals(text, totals)
}

func vectorReaches(_ kernel.Kernel, texts []*Text, reaches []Reach) {
	portableReaches(texts, reaches)
}
