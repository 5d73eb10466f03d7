// Package chart draws curves on logarithmic axes, and ranked bars, as SVG.
//
// It writes the few elements that it needs itself. A plotting library loads its
// fonts when the program starts, which every command would pay for.
package chart

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

// A Panel is one chart. It has either curves or bars.
type Panel struct {
	Title, Subtitle string
	Footnote        string // It says how and where the figures were measured.
	XLabel          string
	Counts          bool // Y is a plain number, not a time in seconds.
	Curves          []Curve
	Bars            []Bar
}

// A Curve is a named series of at least one point, by rising X. All its values are positive.
type Curve struct {
	Name   string
	Points []Point
}

// A Bar is a value from zero, with a text beside it. X is not used.
type Bar struct {
	Name, Text string
	Point
}

// A Point is a measurement at a size, with its interval.
type Point struct {
	X, Y, Low, High float64
}

// A panel's layout, in pixels from its top left corner.
const (
	panelWidth    = 600
	minAxesHeight = 280
	padding       = 16
	axesLeft      = 64
	axesTop       = 66
	belowAxes     = 44 // for the ticks and the label of the X axis
	footer        = 36
	legendRow     = 19
	legendSample  = 28 // the length of the line beside a name
	barRow        = 28

	titleSize, labelSize, tickSize = 17, 13, 12
)

// Write draws the panels, two to a row. The names in regulars have the colour given
// there, from 1 to [Colours], and beside them every other name stands out.
func Write(w io.Writer, panels []Panel, regulars map[string]int) error {
	var names []string
	for _, panel := range panels {
		for _, curve := range panel.Curves {
			if !curve.isDrawable() {
				return fmt.Errorf("plotting %q: its points do not fit logarithmic axes", curve.Name)
			}
			names = append(names, curve.Name)
		}
		for _, bar := range panel.Bars {
			names = append(names, bar.Name)
		}
	}
	if len(names) == 0 {
		return errors.New("nothing to plot")
	}
	looks := chooseLooks(names, regulars)
	var body svg
	height := 0
	for row := range slices.Chunk(panels, 2) {
		rowHeight := max(row[0].height(), row[len(row)-1].height())
		for i, panel := range row {
			body.printf(`<g transform="translate(%d,%d)">`, i*panelWidth, height)
			panel.draw(&body, float64(rowHeight), looks)
			body.printf("</g>")
		}
		height += rowHeight
	}
	_, err := fmt.Fprintf(w, document, min(2, len(panels))*panelWidth, height, &body)
	return err
}

func (curve Curve) isDrawable() bool {
	return len(curve.Points) > 0 && !slices.ContainsFunc(curve.Points, func(p Point) bool {
		least, most := min(p.X, p.Y, p.Low, p.High), max(p.X, p.Y, p.Low, p.High)
		return least <= 0 || math.IsNaN(least) || math.IsInf(most, 1)
	})
}

func (panel Panel) height() int {
	if len(panel.Curves) == 0 {
		return axesTop + barRow*len(panel.Bars) + footer
	}
	return axesTop + max(minAxesHeight, legendRow*len(panel.Curves)) + belowAxes + footer
}

func (panel Panel) draw(s *svg, height float64, looks map[string]look) {
	const width, quiet = panelWidth - 2*padding, `fill="#666"`
	s.text(padding, 28, titleSize, width, panel.Title, `font-weight="bold"`)
	s.text(padding, 48, labelSize, width, panel.Subtitle, quiet)
	s.text(padding, height-12, 11, width, panel.Footnote, quiet)
	if len(panel.Curves) > 0 {
		panel.drawCurves(s, height-footer, looks)
	} else {
		panel.drawBars(s, looks)
	}
}

// drawBars uses a linear scale from zero, so that lengths can be compared by eye.
func (panel Panel) drawBars(s *svg, looks map[string]look) {
	var nameWidth, textRoom, most float64
	for _, bar := range panel.Bars {
		nameWidth = min(max(nameWidth, textWidth(bar.Name, labelSize)), panelWidth/3)
		// The larger size leaves room for bold letters.
		textRoom, most = max(textRoom, textWidth(bar.Text, tickSize+1)), max(most, bar.Y, bar.High)
	}
	left := padding + nameWidth + 8
	scale := (panelWidth - padding - textRoom - left) / cmp.Or(most, 1)
	for i, bar := range panel.Bars {
		look, y := looks[bar.Name], float64(axesTop+i*barRow+barRow/2)
		s.text(left-8, y+4, labelSize, nameWidth, bar.Name, `text-anchor="end" `+look.font())
		if bar.Y > 0 {
			s.printf(`<rect x="%.1f" y="%g" width="%.1f" height="18" fill="%s"/>`,
				left, y-9, max(1.5, bar.Y*scale), look.colour())
		}
		if (bar.High-bar.Low)*scale >= 1 { // A narrower interval would only blot out a short bar.
			s.printf(`<path d="M%.1f,%gv8v-4H%.1fv-4v8" fill="none" stroke="#111"/>`,
				left+bar.Low*scale, y-4, left+bar.High*scale)
		}
		s.text(left+max(bar.Y, bar.High)*scale+8, y+4, tickSize, panelWidth, bar.Text, look.font())
	}
}

func (panel Panel) drawCurves(s *svg, bottom float64, looks map[string]look) {
	var xs, ys []float64
	nameWidth := 0.0
	for _, curve := range panel.Curves {
		nameWidth = min(max(nameWidth, textWidth(curve.Name, labelSize)), panelWidth/3)
		for _, p := range curve.Points {
			xs, ys = append(xs, p.X), append(ys, p.Y, p.Low, p.High)
		}
	}
	// The legend stands beside the axes, where it hides no curve, in the order in which the curves end.
	legendLeft := math.Floor(panelWidth - padding - nameWidth - legendSample - 6)
	end := func(c Curve) float64 { return c.Points[len(c.Points)-1].Y }
	curves := slices.Clone(panel.Curves)
	slices.SortStableFunc(curves, func(a, b Curve) int { return cmp.Compare(end(b), end(a)) })

	x, y := newAxis(xs, axesLeft, legendLeft-padding), newAxis(ys, bottom-belowAxes, axesTop)
	panel.drawAxes(s, x, y)
	s.text((x.from+x.to)/2, bottom-4, labelSize, x.to-x.from, panel.XLabel, `text-anchor="middle"`)
	for i, curve := range curves {
		look, row := looks[curve.Name], float64(axesTop+i*legendRow+legendRow/2)
		s.printf(`<g stroke="%[1]s" fill="%[1]s" stroke-width="1.5">`, look.colour())
		curve.draw(s, x, y, look)
		s.line(legendLeft, row, legendLeft+legendSample, row, look.line())
		s.marker(legendLeft+legendSample/2, row, look)
		s.printf("</g>")
		s.text(legendLeft+legendSample+6, row+4, labelSize, nameWidth, curve.Name, look.font())
	}
}

func (panel Panel) drawAxes(s *svg, x, y axis) {
	const grid, frame = `stroke="#e0e0e0"`, `stroke="#444"`
	yText := func(seconds float64) string { return Amount(seconds, "s") }
	if panel.Counts {
		yText = Count
	}
	for _, value := range x.ticks(textWidth("100M", tickSize) + 4) {
		s.line(x.place(value), y.from+4, x.place(value), y.to, grid)
		s.text(x.place(value), y.from+19, tickSize, panelWidth, Count(value), `text-anchor="middle"`)
	}
	for _, value := range y.ticks(1.5 * tickSize) {
		s.line(x.from-4, y.place(value), x.to, y.place(value), grid)
		s.text(x.from-8, y.place(value)+4, tickSize, panelWidth, yText(value), `text-anchor="end"`)
	}
	s.line(x.from, y.from, x.to, y.from, frame)
	s.line(x.from, y.from, x.from, y.to, frame)
}

func (curve Curve) draw(s *svg, x, y axis, look look) {
	var points []byte
	for _, p := range curve.Points {
		at := x.place(p.X)
		points = fmt.Appendf(points, "%.1f,%.1f ", at, y.place(p.Y))
		if p.Low < p.High { // an error bar with a cap at each end
			s.printf(`<path stroke-width="1" d="M%.1f,%.1fh6h-3V%.1fh-3h6" fill="none"/>`,
				at-3, y.place(p.Low), y.place(p.High))
		}
	}
	s.printf(`<polyline fill="none" %s points="%s"/>`, look.line(), points)
	for _, p := range curve.Points {
		s.marker(x.place(p.X), y.place(p.Y), look)
	}
}
