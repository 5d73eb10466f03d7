// Package chart draws curves on logarithmic axes as SVG, with gonum/plot.
package chart

import (
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/perf/benchunit"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Panel is one pair of axes.
type Panel struct {
	Title, XLabel, YLabel string
	Curves                []Curve
}

// A Curve is a named series of at least one point, by rising X.
type Curve struct {
	Name   string
	Points []Point
}

// A Point is a time in seconds at a size, with its interval. All are positive.
type Point struct {
	X, Y, Low, High float64
}

const (
	panelWidth  = 135 * vg.Millimeter
	panelHeight = 100 * vg.Millimeter
	legendWidth = 28 * vg.Millimeter
	padding     = 4 * vg.Millimeter
)

// palette is Okabe and Ito's, which colour-blind readers can tell apart.
var palette = []color.RGBA{
	{0xD5, 0x5E, 0x00, 0xFF}, {0x00, 0x72, 0xB2, 0xFF}, {0x00, 0x9E, 0x73, 0xFF}, {0xE6, 0x9F, 0x00, 0xFF},
	{0xCC, 0x79, 0xA7, 0xFF}, {0x56, 0xB4, 0xE9, 0xFF}, {0x00, 0x00, 0x00, 0xFF},
}

var markers = []draw.GlyphDrawer{
	draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{}, draw.CrossGlyph{},
}

// Write draws the panels, two to a row. A name has one colour throughout.
func Write(w io.Writer, panels []Panel) error {
	var names []string
	for _, panel := range panels {
		for _, curve := range panel.Curves {
			if !slices.Contains(names, curve.Name) {
				names = append(names, curve.Name)
			}
		}
	}
	columns := min(2, len(panels))
	tiles := draw.Tiles{Cols: columns, Rows: (len(panels) + 1) / 2}
	svg := vgsvg.New(vg.Length(tiles.Cols)*panelWidth, vg.Length(tiles.Rows)*panelHeight)
	page := draw.New(svg)
	page.SetColor(color.White)
	page.Fill(page.Path())
	for i, panel := range panels {
		tile := draw.Crop(tiles.At(page, i%columns, i/columns), padding, -padding, padding, -padding)
		if err := panel.draw(tile, names); err != nil {
			return err
		}
	}
	_, err := svg.WriteTo(w)
	return err
}

func (panel Panel) draw(tile draw.Canvas, names []string) error {
	p := plot.New()
	p.Title.Text = printable(panel.Title)
	p.X.Label.Text, p.Y.Label.Text = printable(panel.XLabel), printable(panel.YLabel)
	p.Title.TextStyle.Font, p.Title.Padding = sans(11), padding
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{Y: 0xE0}, color.Gray{Y: 0xE0}
	p.Add(grid)

	// The legend stands beside the axes, where it hides no curve.
	legend := plot.NewLegend()
	legend.TextStyle.Font, legend.Top, legend.Left, legend.Padding = sans(10), true, true, 2
	width := legendWidth
	for _, curve := range panel.Curves {
		line, points, err := curve.add(p, slices.Index(names, curve.Name))
		if err != nil {
			return err
		}
		name := printable(curve.Name)
		legend.Add(name, line, points)
		width = max(width, legend.TextStyle.Width(name)+legend.ThumbnailWidth+2*padding)
	}
	width = min(width, panelWidth/2)
	logAxis(&p.X, count)
	logAxis(&p.Y, seconds)
	if excess := p.Title.TextStyle.Width(p.Title.Text) / (tile.Size().X - width); excess > 1 {
		p.Title.TextStyle.Font.Size /= excess
	}
	p.Draw(draw.Crop(tile, 0, -width, 0, 0))
	legend.Draw(draw.Crop(tile, tile.Size().X-width+padding, 0, 0, -2*padding))
	return nil
}

func (curve Curve) add(p *plot.Plot, style int) (*plotter.Line, *plotter.Scatter, error) {
	var data struct {
		plotter.XYs
		plotter.YErrors
	}
	for _, point := range curve.Points {
		data.XYs = append(data.XYs, plotter.XY{X: point.X, Y: point.Y})
		// A bar is drawn at Y - Low, which must not round to zero.
		below := min(point.Y-point.Low, point.Y*(1-1e-9))
		data.YErrors = append(data.YErrors, struct{ Low, High float64 }{below, point.High - point.Y})
	}
	line, points, err := plotter.NewLinePoints(data)
	if err != nil {
		return nil, nil, err
	}
	bars, err := plotter.NewYErrorBars(data)
	if err != nil {
		return nil, nil, err
	}
	colour := palette[style%len(palette)]
	line.Color, points.Color, bars.Color = colour, colour, colour
	line.Width, points.Shape, points.Radius = 1.5, markers[style%len(markers)], 3
	p.Add(line, bars, points)
	return line, points, nil
}

func logAxis(axis *plot.Axis, label func(float64) string) {
	const room = 1.25 // also keeps a flat curve from giving the axis no length
	axis.Min, axis.Max = axis.Min/room, axis.Max*room
	axis.Scale = plot.LogScale{}
	axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans(10), sans(9)
	axis.Tick.Marker = plot.TickerFunc(func(low, high float64) []plot.Tick {
		multiples := []float64{1}
		if high/low < 5 {
			multiples = []float64{1, 1.5, 2, 3, 4, 5, 6, 8}
		} else if high/low < 300 {
			multiples = []float64{1, 2, 5}
		}
		var ticks []plot.Tick
		for exponent := int(math.Floor(math.Log10(low))); math.Pow10(exponent) <= high; exponent++ {
			for _, multiple := range multiples {
				if value := multiple * math.Pow10(exponent); low <= value && value <= high {
					ticks = append(ticks, plot.Tick{Value: value, Label: label(value)})
				}
			}
		}
		return ticks
	})
}

// printable replaces the characters that XML does not allow, or that show nothing.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

// count labels a tick briefly: "300", "10k", "2.5M".
func count(value float64) string {
	scale := benchunit.CommonScale([]float64{value}, benchunit.Decimal)
	return strconv.FormatFloat(value/scale.Factor, 'g', 4, 64) + scale.Prefix
}

// seconds turns count's "10µ" into "10 µs".
func seconds(value float64) string {
	text := count(value)
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	return number + " " + text[len(number):] + "s"
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}
