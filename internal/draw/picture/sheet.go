package picture

import (
	"io"

	"github.com/foldhex/foldhex/paper"
)

// MaxPanels is the most views of a sheet that one picture holds.
const MaxPanels = 64

// A Sheet is the picture of an origami sheet. It keeps no dots, but reads them for each of its passes.
type Sheet struct {
	// EachFold asks for a panel of the unfolded sheet and one after each fold,
	// rather than one after the last. Past [MaxPanels], the folds just before
	// the last have none.
	EachFold bool
	// Read passes one or more dots to each, in batches that it may change, and returns the folds.
	Read func(each func([]paper.Dot)) ([]paper.Fold, error)
}

// Write folds the sheet and draws it.
func (s Sheet) Write(out io.Writer, newCanvas Format) error {
	folds, err := s.Read(func([]paper.Dot) {})
	if err != nil {
		return err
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
	if err := s.pass(folds, panels, (*panel).extend); err != nil {
		return err
	}
	for _, p := range panels {
		p.chooseBins(maxSize)
	}
	if err := s.pass(folds, panels, (*panel).count); err != nil {
		return err
	}
	return layOut(newCanvas, folds, panels, columns).write(out)
}

// pass calls visit for each panel with every batch of dots, after that panel's folds.
func (s Sheet) pass(folds []paper.Fold, panels []*panel, visit func(*panel, []paper.Dot)) error {
	_, err := s.Read(func(dots []paper.Dot) {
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
	return err
}

// captionHeight is the height of the captions above a panel.
const captionHeight = 3*lineHeight + 4

// layOut draws the panels in rows, each row as high as its highest.
func layOut(newCanvas Format, folds []paper.Fold, panels []*panel, columns int) canvas {
	width := 0.0
	for _, p := range panels {
		stage, extent, scale := p.captions(folds)
		width = max(width, p.size().x, textWidth(stage), textWidth(extent), textWidth(scale))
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

	c := newCanvas(xy{margin + float64(columns)*(width+margin), bottom + margin})
	for i, p := range panels {
		at := corners[i]
		stage, extent, scale := p.captions(folds)
		c.text(ink, at, stage)
		c.text(grey, xy{at.x, at.y + lineHeight}, extent)
		c.text(grey, xy{at.x, at.y + 2*lineHeight}, scale)
		at.y += captionHeight
		c.paste(p.pixels(), at)
		if p.folds < len(folds) {
			p.drawCrease(c, at, folds[p.folds])
		}
	}
	return c
}
