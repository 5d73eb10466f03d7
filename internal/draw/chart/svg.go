package chart

import (
	"bytes"
	"fmt"
	"html"
	"strings"
	"unicode"
)

// palette is Okabe and Ito's, which colour-blind readers can tell apart.
var palette = [...]string{"#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#000000"}

// markers are paths that start at a point. There is one fewer than there are colours.
var markers = [...]struct{ path, fill string }{
	{circle, "inherit"}, {square, "inherit"}, {"m0,-4l4,7h-8z", "inherit"},
	{circle, "white"}, {square, "white"}, {"m-3.5,-3.5l7,7m0,-7l-7,7", "none"},
}

// dashes change each time that the colours start again.
var dashes = [...]string{"none", "7 3", "2 3", "7 3 2 3", "12 6"}

// maxStyles is the number of curves that pass before colour, marker and dashes all come again.
const maxStyles = len(palette) * len(markers) * len(dashes)

func lineStyle(style int) string {
	if style < len(palette) {
		return `stroke-width="2"`
	}
	return `stroke-width="2" stroke-dasharray="` + dashes[style/len(palette)%len(dashes)] + `"`
}

const (
	circle = "m-3.5,0a3.5,3.5 0 0 0 7,0a3.5,3.5 0 0 0 -7,0z"
	square = "m-3,-3h6v6h-6z"
)

// An svg is a file being written, one element to a line.
type svg struct{ bytes.Buffer }

func newSVG(width, height float64) *svg {
	s := new(svg)
	s.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" `+
		`font-family="Liberation Sans,Arial,sans-serif" fill="#222" stroke-linejoin="round">`, width, height)
	s.printf(`<rect width="100%%" height="100%%" fill="white"/>`)
	return s
}

func (s *svg) printf(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

func (s *svg) line(x1, y1, x2, y2 float64, attributes string) {
	s.printf(`<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" %s/>`, x1, y1, x2, y2, attributes)
}

func (s *svg) marker(x, y float64, style int) {
	marker := markers[style%len(markers)]
	s.printf(`<path d="M%.1f,%.1f%s" fill="%s"/>`, x, y, marker.path, marker.fill)
}

// A label is a line of text, which may be a user's, and its font size in pixels.
type label struct {
	text string
	size float64
}

func (s *svg) text(x, y float64, l label, attributes string) {
	s.printf(`<text x="%.1f" y="%.1f" font-size="%.3g" %s>%s</text>`, x, y, l.size, attributes, html.EscapeString(printable(l.text)))
}

// fit returns text at the given size, or smaller if it would be wider than maxWidth.
func fit(text string, size, maxWidth float64) label {
	return label{text, size * maxWidth / max(maxWidth, textWidth(text, size), 1)}
}

// textWidth estimates generously, since the viewer picks the font.
func textWidth(text string, size float64) (width float64) {
	const firstWideRune = 0x1100 // East Asian scripts and emoji lie above it
	for _, r := range text {
		switch {
		case r >= firstWideRune || strings.ContainsRune("mwMW@%", r):
			width += size
		case unicode.IsUpper(r):
			width += 0.75 * size
		default:
			width += 0.58 * size
		}
	}
	return width
}

// printable replaces the characters that XML does not allow, or that show nothing.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
