package picture

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/foldhex/foldhex/paper"
)

// MaxPanels is the most views of a sheet that one picture holds.
const MaxPanels = 64

// A Sheet is the picture of an origami sheet. Its zero value has no dots.
// Past 65,536 dots it holds a temporary file, eight bytes a dot, until it is closed.
type Sheet struct {
	// EachFold asks for a panel of the unfolded sheet and one after each fold,
	// rather than one after the last. Past [MaxPanels], the folds just before
	// the last have none.
	EachFold bool

	dots spool
}

// Add puts dots on the unfolded sheet. If it fails, [Sheet.Write] says why.
func (s *Sheet) Add(dots []paper.Dot) { s.dots.add(dots) }

// Close removes the temporary file.
func (s *Sheet) Close() { s.dots.close() }

// Write folds the sheet and draws it.
func (s *Sheet) Write(ctx context.Context, out io.Writer, format Format, folds []paper.Fold) error {
	if len(s.dots.latest) == 0 {
		return errors.New("no dots to draw")
	}
	maxSize, columns := xy{960, 640}, 1
	var panels []*panel
	if s.EachFold {
		maxSize, columns = xy{336, 224}, min(3, len(folds)+1)
		for done := range min(len(folds), MaxPanels-1) {
			panels = append(panels, newPanel(done))
		}
	}
	panels = append(panels, newPanel(len(folds)))

	// The first pass finds each panel's extent, which sets its bins for the second.
	if err := s.pass(ctx, folds, panels, (*panel).extend); err != nil {
		return err
	}
	for _, p := range panels {
		p.chooseBins(maxSize)
	}
	if err := s.pass(ctx, folds, panels, (*panel).count); err != nil {
		return err
	}
	return layOut(format, folds, panels, columns).write(out)
}

// pass calls visit for each panel with every batch of dots, after that panel's folds.
func (s *Sheet) pass(ctx context.Context, folds []paper.Fold, panels []*panel, visit func(*panel, []paper.Dot)) error {
	return s.dots.replay(ctx, func(dots []paper.Dot) {
		done := 0
		for _, p := range panels {
			for ; done < p.folds; done++ {
				for i, d := range dots {
					dots[i] = folds[done].Apply(d)
				}
			}
			visit(p, dots)
		}
	})
}

// captionHeight is the height of the captions above a panel.
const captionHeight = 3*lineHeight + 4

// layOut draws the panels in rows, each row as high as its highest.
func layOut(format Format, folds []paper.Fold, panels []*panel, columns int) canvas {
	width := 0.0
	for _, p := range panels {
		width = max(width, p.size().x, textWidth(title(folds, p.folds)), textWidth(p.extent()), textWidth(p.scale()))
	}
	corners := make([]xy, len(panels))
	top, bottom := 0.0, 0.0
	for i, p := range panels {
		if i%columns == 0 {
			top = bottom + margin
		}
		corners[i] = xy{margin + float64(i%columns)*(width+margin), top}
		bottom = max(bottom, top+captionHeight+p.size().y)
	}

	c := newCanvas(format, xy{margin + float64(columns)*(width+margin), bottom + margin})
	for i, p := range panels {
		at := corners[i]
		c.text(ink, at, title(folds, p.folds))
		c.text(grey, xy{at.x, at.y + lineHeight}, p.extent())
		c.text(grey, xy{at.x, at.y + 2*lineHeight}, p.scale())
		at.y += captionHeight
		c.paste(p.pixels(), at)
		if p.folds < len(folds) {
			p.drawCrease(c, at, folds[p.folds])
		}
	}
	return c
}

func title(folds []paper.Fold, done int) string {
	if done == 0 {
		return "unfolded"
	}
	last := folds[done-1]
	return fmt.Sprintf("after fold %d of %d, along %s=%d", done, len(folds), last.Axis, last.Line)
}
