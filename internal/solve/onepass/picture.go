package onepass

import (
	"math"
	"slices"
	"sync"

	"github.com/foldhex/foldhex/paper"
)

// A picture gathers the distinct dots after the last fold, from any thread,
// as long as they lie close enough together to be drawn.
type picture struct {
	lock   sync.Mutex
	extent extent
	dots   []paper.Dot
}

func (p *picture) reset() {
	// A picture starts at 0,0 at the latest.
	p.extent, p.dots = extent{{0, math.MinInt32}, {0, math.MinInt32}}, p.dots[:0]
}

func (p *picture) drawable() bool { return p.extent.box(paper.MaxPictureCells).Area() > 0 }

func (p *picture) add(dots []paper.Dot) {
	if len(dots) == 0 {
		return
	}
	e := extentOf(dots)
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.extent = p.extent.joined(e); p.drawable() {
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
	return paper.Answer{Part1: part1, Dots: dots, Origin: paper.Dot{X: int32(p.extent[paper.X].low), Y: int32(p.extent[paper.Y].low)}}
}
