// Package picture draws a folded sheet or a hex walk as PNG or SVG.
//
// A [Sheet] or a [Walk] takes its input in batches as it is read. Neither the
// memory it holds nor the file it writes grows with the input.
package picture

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Format is a kind of image file.
type Format string

// The formats, named by their extensions.
const (
	PNG Format = ".png"
	SVG Format = ".svg"
)

// FormatOf returns the format that a file's name asks for.
func FormatOf(name string) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(name)))
	if format != PNG && format != SVG {
		return "", fmt.Errorf("%q ends in neither %s nor %s", name, PNG, SVG)
	}
	return format, nil
}

// For colour-blind readers, red and green differ in lightness and mark different shapes.
var (
	background = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	blank      = color.NRGBA{0xf3, 0xf0, 0xe8, 0xff}
	ink        = color.NRGBA{0x14, 0x28, 0x50, 0xff}
	paleInk    = color.NRGBA{0x8f, 0xb8, 0xde, 0xff}
	grey       = color.NRGBA{0x5f, 0x66, 0x70, 0xff}
	red        = color.NRGBA{0xd5, 0x45, 0x00, 0xff}
	green      = color.NRGBA{0x00, 0x9e, 0x73, 0xff}
)

// blend returns the colour that lies the given share of the way from one to another.
func blend(from, to color.NRGBA, share float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

// Sizes, in pixels.
const (
	margin     = 16
	textHeight = 13
	lineHeight = 18
)

// pixel is the length that both formats show as one pixel.
const pixel = vg.Inch / vgimg.DefaultDPI

// An xy is a position or a size in pixels. Like a sheet's, its y grows downward.
type xy struct{ x, y float64 }

// A page is a picture being drawn, in either format.
type page struct {
	canvas vg.CanvasWriterTo
	height float64
	face   font.Face
}

func newPage(format Format, size xy) *page {
	width, height := vg.Length(size.x)*pixel, vg.Length(size.y)*pixel
	fonts := font.NewCache(liberation.Collection())
	p := &page{height: size.y, face: fonts.Lookup(font.Font{Typeface: "Liberation", Variant: "Sans"}, textHeight*pixel)}
	if format == PNG {
		p.canvas = vgimg.PngCanvas{Canvas: vgimg.New(width, height)}
	} else {
		p.canvas = vgsvg.New(width, height)
	}
	p.fill(background, p.box(xy{}, size))
	return p
}

// point turns pixels from the top left into the canvas's lengths from the bottom left.
func (p *page) point(at xy) vg.Point {
	return vg.Point{X: vg.Length(at.x) * pixel, Y: vg.Length(p.height-at.y) * pixel}
}

func (p *page) rectangle(corner, size xy) vg.Rectangle {
	return vg.Rectangle{Min: p.point(xy{corner.x, corner.y + size.y}), Max: p.point(xy{corner.x + size.x, corner.y})}
}

func (p *page) box(corner, size xy) vg.Path { return p.rectangle(corner, size).Path() }

func (p *page) line(points ...xy) vg.Path {
	var path vg.Path
	path.Move(p.point(points[0]))
	for _, at := range points[1:] {
		path.Line(p.point(at))
	}
	return path
}

func (p *page) fill(c color.Color, path vg.Path) {
	p.canvas.SetColor(c)
	p.canvas.Fill(path)
}

func (p *page) stroke(c color.Color, width float64, path vg.Path) {
	p.canvas.SetColor(c)
	p.canvas.SetLineWidth(vg.Length(width) * pixel)
	p.canvas.Stroke(path)
}

// text writes one line below and to the right of corner.
func (p *page) text(c color.Color, corner xy, line string) {
	p.canvas.SetColor(c)
	p.canvas.FillString(p.face, p.point(xy{corner.x, corner.y + textHeight}), line)
}

// textWidth is room enough for a line in whichever font a viewer picks.
func textWidth(line string) float64 { return math.Ceil(0.55 * textHeight * float64(len(line))) }

func (p *page) write(w io.Writer) error {
	if _, isSVG := p.canvas.(*vgsvg.Canvas); !isSVG {
		_, err := p.canvas.WriteTo(w)
		return err
	}
	var svg strings.Builder
	if _, err := p.canvas.WriteTo(&svg); err != nil {
		return err
	}
	// vgsvg labels its PNG images as JPEG, which librsvg then leaves out, and names
	// a font that few systems have.
	_, err := strings.NewReplacer(
		"data:image/jpg;", "data:image/png;",
		"font-family:Liberation Sans;", "font-family:Liberation Sans,Arial,sans-serif;",
	).WriteString(w, svg.String())
	return err
}

// caption is [fmt.Sprintf] with commas between thousands.
func caption(format string, args ...any) string {
	return message.NewPrinter(language.English).Sprintf(format, args...)
}
