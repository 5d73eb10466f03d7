package auto

import (
	"math"
	"slices"
	"sync"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

// A picture gathers the distinct dots after the last fold, from any thread,
// as long as they lie close enough together to be drawn.
type picture struct {
	lock   sync.Mutex
	bounds bounds.Box
	dots   []paper.Dot
}

func (p *picture) reset() {
	// A picture starts at 0,0 at the latest.
	none := bounds.Span{High: math.MinInt32}
	p.bounds, p.dots = bounds.Box{X: none, Y: none}, p.dots[:0]
}

func (p *picture) drawable() bool { return cellsOf(p.bounds, paper.MaxPictureCells).Area() > 0 }

func (p *picture) add(dots []paper.Dot) {
	if len(dots) == 0 {
		return
	}
	around := bounds.Around(dots)
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.bounds = p.bounds.Joined(around); p.drawable() {
		if len(p.dots)+len(dots) > cap(p.dots) { // Doubling leaves less garbage than append's small steps.
			p.dots = slices.Grow(p.dots, len(p.dots)+len(dots))
		}
		p.dots = append(p.dots, dots...)
	}
}

func (p *picture) answer(part1, dots int64) paper.Answer {
	if p.drawable() {
		return paper.NewAnswer(part1, slices.Values(p.dots))
	}
	return paper.Answer{Part1: part1, Dots: dots, Origin: paper.Dot{X: p.bounds.X.Low, Y: p.bounds.Y.Low}}
}
