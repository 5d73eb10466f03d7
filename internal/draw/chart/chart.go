// Package chart draws curves on logarithmic axes as SVG.
//
// It writes the few elements that it needs itself. A plotting library loads its
// fonts when the program starts, which every command would pay for.
package chart

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

// A Panel is one pair of axes.
type Panel struct {
	Title, XLabel, YLabel string
	Curves                []Curve
	Counts                bool // Y is a plain number, not a time in seconds
}

// A Curve is a named series of at least one point, by rising X.
type Curve struct {
	Name   string
	Points []Point
}

// A Point is a measurement at a size, with its interval. All are positive.
type Point struct {
	X, Y, Low, High float64
}

// A panel's layout, in pixels from its top left corner.
const (
	panelWidth     = 560
	minPanelHeight = 380
	padding        = 16
	axesLeft       = 84
	axesTop        = 44
	belowAxes      = 56
	legendRow      = 19
	legendSample   = 28 // the length of the line beside a name

	titleSize, labelSize, tickSize = 15, 13, 12
)

// Write draws the panels, two to a row. A name has one look throughout, and no two names share it.
func Write(w io.Writer, panels []Panel) error {
	if len(panels) == 0 {
		return errors.New("nothing to plot")
	}
	var names []string
	height := float64(minPanelHeight)
	for _, panel := range panels {
		if err := panel.validate(); err != nil {
			return err
		}
		for _, curve := range panel.Curves {
			if !slices.Contains(names, curve.Name) {
				names = append(names, curve.Name)
			}
			if len(names) > maxStyles {
				return fmt.Errorf("too much to plot: more than %d curves cannot be told apart", maxStyles)
			}
		}
		height = max(height, float64(axesTop+legendRow*len(panel.Curves)+padding))
	}
	columns, rows := min(2, len(panels)), (len(panels)+1)/2
	s := newSVG(float64(columns*panelWidth), float64(rows)*height)
	for i, panel := range panels {
		s.printf(`<g transform="translate(%d,%g)">`, i%columns*panelWidth, float64(i/columns)*height)
		panel.draw(s, height, names)
		s.printf("</g>")
	}
	s.printf("</svg>")
	_, err := s.WriteTo(w)
	return err
}

func (panel Panel) validate() error {
	if len(panel.Curves) == 0 {
		return fmt.Errorf("plotting %q: no curves", panel.Title)
	}
	for _, curve := range panel.Curves {
		if len(curve.Points) == 0 {
			return fmt.Errorf("plotting %q: no points", curve.Name)
		}
		for _, p := range curve.Points {
			if least := min(p.X, p.Y, p.Low, p.High); least <= 0 || math.IsNaN(least) || math.IsInf(max(p.X, p.Y, p.Low, p.High), 1) {
				return fmt.Errorf("plotting %q: %v does not fit logarithmic axes", curve.Name, p)
			}
		}
	}
	return nil
}

func (panel Panel) draw(s *svg, height float64, names []string) {
	var xs, ys []float64
	nameWidth := 0.0
	for _, curve := range panel.Curves {
		nameWidth = max(nameWidth, textWidth(curve.Name, labelSize))
		for _, p := range curve.Points {
			xs, ys = append(xs, p.X), append(ys, p.Y, p.Low, p.High)
		}
	}
	// The legend stands beside the axes, where it hides no curve.
	nameWidth = min(nameWidth, panelWidth/3)
	legendLeft := math.Floor(panelWidth - padding - nameWidth - legendSample - 6)
	x := newAxis(xs, axesLeft, legendLeft-padding)
	y := newAxis(ys, height-belowAxes, axesTop)

	panel.drawAxes(s, x, y)
	middleX, middleY := (x.from+x.to)/2, (y.from+y.to)/2
	s.text(axesLeft, axesTop-padding, fit(panel.Title, titleSize, panelWidth-axesLeft-padding), `font-weight="bold"`)
	s.text(middleX, height-padding, fit(panel.XLabel, labelSize, x.to-x.from), `text-anchor="middle"`)
	s.text(-middleY, padding+6, fit(panel.YLabel, labelSize, y.from-y.to), `text-anchor="middle" transform="rotate(-90)"`)

	for i, curve := range panel.Curves {
		style := slices.Index(names, curve.Name)
		row := float64(axesTop + i*legendRow + legendRow/2)
		s.printf(`<g stroke="%[1]s" fill="%[1]s" stroke-width="1.5">`, palette[style%len(palette)])
		curve.draw(s, x, y, style)
		s.line(legendLeft, row, legendLeft+legendSample, row, lineStyle(style))
		s.marker(legendLeft+legendSample/2, row, style)
		s.printf("</g>")
		s.text(legendLeft+legendSample+6, row+4, fit(curve.Name, labelSize, nameWidth), "")
	}
}

func (panel Panel) drawAxes(s *svg, x, y axis) {
	const grid, frame = `stroke="#e0e0e0"`, `stroke="#444"`
	yText := seconds
	if panel.Counts {
		yText = count
	}
	for _, value := range x.ticks(textWidth("100M", tickSize) + 4) {
		s.line(x.place(value), y.from+4, x.place(value), y.to, grid)
		s.text(x.place(value), y.from+19, label{count(value), tickSize}, `text-anchor="middle"`)
	}
	for _, value := range y.ticks(1.5 * tickSize) {
		s.line(x.from-4, y.place(value), x.to, y.place(value), grid)
		s.text(x.from-8, y.place(value)+4, label{yText(value), tickSize}, `text-anchor="end"`)
	}
	s.line(x.from, y.from, x.to, y.from, frame)
	s.line(x.from, y.from, x.from, y.to, frame)
}

func (curve Curve) draw(s *svg, x, y axis, style int) {
	var points []byte
	for _, p := range curve.Points {
		at := x.place(p.X)
		points = fmt.Appendf(points, "%.1f,%.1f ", at, y.place(p.Y))
		if p.Low < p.High { // an error bar with a cap at each end
			s.printf(`<path stroke-width="1" d="M%.1f,%.1fh6h-3V%.1fh-3h6" fill="none"/>`, at-3, y.place(p.Low), y.place(p.High))
		}
	}
	s.printf(`<polyline fill="none" %s points="%s"/>`, lineStyle(style), points)
	for _, p := range curve.Points {
		s.marker(x.place(p.X), y.place(p.Y), style)
	}
}
