// Package picture draws a folded sheet or a hex walk as PNG or SVG.
//
// A [Sheet] or a [Walk] takes its input in batches as it is read. Neither the
// memory it holds nor the file it writes grows with the input.
package picture

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"
)

// A Format is a kind of image file. It starts a picture of a given size.
type Format func(size xy) canvas

// FormatOf returns the format that a file's name asks for.
func FormatOf(name string) (Format, error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".png":
		return newPNGCanvas, nil
	case ".svg":
		return newSVGCanvas, nil
	}
	return nil, fmt.Errorf("%q ends in neither .png nor .svg", name)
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

// An xy is a position or a size in pixels. Like a sheet's, its y grows downward.
type xy struct{ x, y float64 }

// A canvas is a picture being drawn, in either format. It starts in the background colour.
type canvas interface {
	// stroke joins the points of each line, with round ends and corners.
	// A line of one point is a spot.
	stroke(c color.NRGBA, width float64, lines ...[]xy)
	// text writes one line below and to the right of corner.
	text(c color.NRGBA, corner xy, line string)
	paste(img image.Image, corner xy)
	write(w io.Writer) error
}

// textWidth is room enough for a line in whichever font a viewer picks.
func textWidth(line string) float64 { return math.Ceil(0.55 * textHeight * float64(len(line))) }

// grouped writes a count with commas between thousands.
func grouped(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
