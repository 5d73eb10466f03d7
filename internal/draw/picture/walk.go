package picture

import (
	"cmp"
	"image/color"
	"io"
	"math"
	"slices"

	"github.com/foldhex/foldhex/hex"
)

// maxVisits is the most positions that a Walk keeps. It must be even.
const maxVisits = 4096

// A visit is where a walk stands after some steps.
type visit struct {
	step int64
	cell hex.Cube
}

// A Walk is the picture of a hex walk. Its zero value has taken no step.
//
// It keeps the position after every step until it has maxVisits of them, then
// drops every other one and keeps them half as often, and so on. The end and the
// furthest point are always exact.
type Walk struct {
	kept          []visit // after 1, 2, 3... times 1<<halvings steps
	halvings      int
	end, furthest visit
}

// Add continues the walk.
func (w *Walk) Add(moves []hex.Move) {
	at, maxDistance := w.end, w.furthest.cell.Distance()
	for _, move := range moves {
		at = visit{at.step + 1, at.cell.Add(move.Step())}
		if distance := at.cell.Distance(); distance > maxDistance {
			w.furthest, maxDistance = at, distance
		}
		if at.step&(1<<w.halvings-1) == 0 {
			w.keep(at)
		}
	}
	w.end = at
}

func (w *Walk) keep(v visit) {
	if len(w.kept) < maxVisits {
		w.kept = append(w.kept, v)
		return
	}
	// The new visit is an odd multiple of the old interval, so it is dropped too.
	w.halvings++
	w.kept = slices.DeleteFunc(w.kept, func(v visit) bool { return v.step&(1<<w.halvings-1) != 0 })
}

// route returns the visits to draw, in order.
func (w *Walk) route() []visit {
	route := append([]visit{{}, w.furthest, w.end}, w.kept...)
	slices.SortFunc(route, func(a, b visit) int { return cmp.Compare(a.step, b.step) })
	return slices.Compact(route)
}

// Write draws the walk so far, from pale to dark, and marks its start, its end
// and the first of its furthest points.
func (w *Walk) Write(out io.Writer, newCanvas Format) error {
	const (
		side   = 560 // of the square that the route is fitted into
		inset  = margin + 16
		legend = margin + 4*lineHeight

		// Across wider gaps, lines would show a route that the walk did not take.
		maxJoinedGap = 20
	)
	route := w.route()
	place, height := fit(route, xy{inset, legend + inset}, side)
	c := newCanvas(xy{side + 2*inset, legend + height + 2*inset})

	points := make([]xy, len(route))
	for i, v := range route {
		points[i] = place(v.cell)
	}
	drawRoute(c, points, w.halvings == 0 || meanGap(points) < maxJoinedGap)

	c.text(ink, xy{margin, margin}, w.title())
	reach := w.furthest.cell.Distance()
	for i, m := range []marker{
		{hex.Cube{}, green, 16, 4, "start"},
		{w.end.cell, ink, 4, 10, "end: distance " + grouped(w.end.cell.Distance())},
		{w.furthest.cell, red, 6, 15, "furthest: distance " + grouped(reach) + ", at step " + grouped(w.furthest.step)},
	} {
		m.draw(c, place(m.cell), m.radius)
		row := margin + float64(i+1)*lineHeight
		m.draw(c, xy{margin + 7, row + lineHeight/2}, 6)
		c.text(grey, xy{margin + 20, row}, m.label)
	}
	return c.write(out)
}

func meanGap(points []xy) float64 {
	sum := 0.0
	for i, to := range points[1:] {
		sum += math.Hypot(to.x-points[i].x, to.y-points[i].y)
	}
	return sum / float64(len(points)-1)
}

// drawRoute draws the points from pale to dark, joined by a line or each alone.
func drawRoute(c canvas, points []xy, joined bool) {
	const shades, spot = 32, 4
	last := len(points) - 1
	for shade := range shades {
		segment := points[last*shade/shades : last*(shade+1)/shades+1]
		colour := blend(paleInk, ink, float64(shade)/(shades-1))
		if joined {
			c.stroke(colour, 1.5, segment)
		} else {
			c.stroke(colour, spot, slices.Collect(slices.Chunk(segment, 1))...)
		}
	}
}

func (w *Walk) title() string {
	title := grouped(w.end.step) + " steps, pale to dark, north up"
	switch {
	case w.end.step == 1:
		return "1 step, north up"
	case w.halvings > 0:
		return title + "; one position in " + grouped(1<<w.halvings) + " is drawn"
	}
	return title
}

// centre returns the middle of a flat-topped cell, in steps from the origin.
func centre(c hex.Cube) xy {
	return xy{float64(c.Q) * math.Sqrt(3) / 2, float64(c.R) + float64(c.Q)/2}
}

// fit scales a route into the top of a square. It returns where each cell then
// lies, and the height that the route takes.
func fit(route []visit, corner xy, side float64) (place func(hex.Cube) xy, height float64) {
	const maxStepLength = 60 // pixels
	var low, high xy
	for _, v := range route {
		at := centre(v.cell)
		low, high = xy{min(low.x, at.x), min(low.y, at.y)}, xy{max(high.x, at.x), max(high.y, at.y)}
	}
	scale := side / max(high.x-low.x, high.y-low.y, side/maxStepLength)
	left := corner.x + (side-(high.x-low.x)*scale)/2
	return func(c hex.Cube) xy {
		// Finer than a third of a pixel would only lengthen an SVG file.
		at := centre(c)
		return xy{math.Round(3*(left+(at.x-low.x)*scale)) / 3, math.Round(3*(corner.y+(at.y-low.y)*scale)) / 3}
	}, math.Ceil((high.y - low.y) * scale)
}

// A marker is an outline around a cell. Markers differ in size so that all can
// be seen when they fall together.
type marker struct {
	cell    hex.Cube
	colour  color.NRGBA
	corners int
	radius  float64
	label   string
}

func (m marker) draw(c canvas, at xy, radius float64) {
	corners := make([]xy, m.corners)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(m.corners))
		corners[i] = xy{at.x + radius*cos, at.y + radius*sin}
	}
	outline := append(corners, corners[0])
	c.stroke(background, 4.5, outline) // a halo, so that it shows over a dense route
	c.stroke(m.colour, 2, outline)
}
