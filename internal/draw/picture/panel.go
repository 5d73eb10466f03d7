package picture

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

// A span is one axis of a panel: a range of coordinates, cut into bins.
type span struct {
	bounds.Span
	binWidth int64 // coordinates in a bin
}

func (s span) bins() int       { return int(divideUp(s.Length(), s.binWidth)) }
func (s span) bin(v int32) int { return int(uint32(v-s.Low) / uint32(s.binWidth)) }

func divideUp(a, b int64) int64 { return (a + b - 1) / b }

// A panel shows the sheet after some of its folds. Each bin of cells is a square.
type panel struct {
	folds  int
	x, y   span
	square int     // a bin's side in pixels
	counts []int64 // the input's dots in each bin, row by row
}

// newPanel returns a panel with no dots. Like the answer's picture, it will start
// at 0 on each axis unless a coordinate is negative.
func newPanel(folds int) *panel {
	none := span{Span: bounds.Span{High: math.MinInt32}}
	return &panel{folds: folds, x: none, y: none}
}

// extend widens the panel to hold the dots.
func (p *panel) extend(dots []paper.Dot) {
	box := bounds.Around(dots).Joined(bounds.Box{X: p.x.Span, Y: p.y.Span})
	p.x.Span, p.y.Span = box.X, box.Y
}

// chooseBins picks the smallest bins that fit in maxSize pixels. They are square,
// unless that would flatten a long strip into a line. The strip is then stretched across.
func (p *panel) chooseBins(maxSize xy) {
	const (
		minSquare = 2 // pixels; a single pixel is too easy to miss
		maxSquare = 24
		minBins   = 16
	)
	width, height := int64(maxSize.x), int64(maxSize.y)
	side := max(divideUp(p.x.Length(), width/minSquare), divideUp(p.y.Length(), height/minSquare))
	p.x.binWidth = min(side, divideUp(p.x.Length(), minBins))
	p.y.binWidth = min(side, divideUp(p.y.Length(), minBins))
	p.square = min(maxSquare, int(width)/p.x.bins(), int(height)/p.y.bins())
	p.counts = make([]int64, p.x.bins()*p.y.bins())
}

func (p *panel) count(dots []paper.Dot) {
	columns, rows := p.x.bins(), p.y.bins()
	for _, d := range dots {
		// A dot can lie outside the panel if the file has changed since the panel was extended.
		if x, y := uint(p.x.bin(d.X)), uint(p.y.bin(d.Y)); x < uint(columns) && y < uint(rows) {
			p.counts[int(y)*columns+int(x)]++
		}
	}
}

func (p *panel) binned() bool { return p.x.binWidth > 1 || p.y.binWidth > 1 }

func (p *panel) size() xy { return xy{float64(p.x.bins() * p.square), float64(p.y.bins() * p.square)} }

// captions returns the lines above the panel: its stage among all the folds, its extent and its scale.
func (p *panel) captions(folds []paper.Fold) (stage, extent, scale string) {
	stage, scale = "unfolded", "a square is one cell"
	if p.folds > 0 {
		last := folds[p.folds-1]
		stage = fmt.Sprintf("after fold %d of %d, along %s=%d", p.folds, len(folds), last.Axis, last.Line)
	}
	if p.binned() {
		scale = "a square is " + grouped(p.x.binWidth) + " × " + grouped(p.y.binWidth) + " cells, darker for more dots"
	}
	return stage, fmt.Sprintf("x from %d to %d, y from %d to %d", p.x.Low, p.x.High, p.y.Low, p.y.High), scale
}

// pixels paints a square for each bin. A single cell is inked or not. A larger
// bin is darker the more dots it has, and even one dot shows.
func (p *panel) pixels() *image.Paletted {
	const shades = 8
	palette := color.Palette{blank}
	for shade := range shades {
		palette = append(palette, blend(paleInk, ink, float64(shade+1)/shades))
	}
	most := int64(1)
	if p.binned() {
		most = max(most, slices.Max(p.counts))
	}
	img, columns := image.NewPaletted(image.Rectangle{Max: p.size().pixel()}, palette), p.x.bins()
	for i := range img.Pix {
		x, y := i%img.Stride, i/img.Stride
		dots := p.counts[y/p.square*columns+x/p.square]
		img.Pix[i] = uint8(divideUp(min(dots, most)*shades, most))
	}
	return img
}

// drawCrease marks the next fold, unless it lies past every dot.
func (p *panel) drawCrease(c canvas, corner xy, fold paper.Fold) {
	offset := func(s span) float64 {
		return (float64(fold.Line) - float64(s.Low) + 0.5) / float64(s.binWidth) * float64(p.square)
	}
	from, to := corner, xy{corner.x + p.size().x, corner.y + p.size().y}
	switch {
	case fold.Axis == paper.X && fold.Line <= p.x.High:
		from.x += offset(p.x)
		to.x = from.x
	case fold.Axis == paper.Y && fold.Line <= p.y.High:
		from.y += offset(p.y)
		to.y = from.y
	default:
		return
	}
	c.stroke(red, 1.5, []xy{from, to})
}
