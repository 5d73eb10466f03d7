package chart

import (
	"bytes"
	"fmt"
	"html"
	"strings"
	"unicode"
)

// document takes the width, the height and the elements.
const document = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" ` +
	`font-family="Liberation Sans,Arial,sans-serif" fill="#222" stroke-linejoin="round">
<rect width="100%%" height="100%%" fill="white"/>
%[3]s</svg>
`

// An svg is a list of elements being written, one to a line.
type svg struct{ bytes.Buffer }

func (s *svg) printf(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

func (s *svg) line(x1, y1, x2, y2 float64, attributes string) {
	s.printf(`<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" %s/>`, x1, y1, x2, y2, attributes)
}

func (s *svg) marker(x, y float64, look look) {
	marker := markers[look.style%len(markers)]
	s.printf(`<path d="M%.1f,%.1f%s" fill="%s"/>`, x, y, marker.path, marker.fill)
}

// text writes a line, which may be a user's, at a font size in pixels, or smaller if it would not fit its room.
func (s *svg) text(x, y, size, room float64, text, attributes string) {
	size = size * room / max(room, textWidth(text, size), 1)
	text = html.EscapeString(strings.Map(inXML, text))
	s.printf(`<text x="%.1f" y="%.1f" font-size="%.3g" %s>%s</text>`, x, y, size, attributes, text)
}

// inXML replaces the characters that XML forbids even when they are escaped.
func inXML(r rune) rune {
	if r < ' ' || r == 0xfffe || r == 0xffff {
		return unicode.ReplacementChar
	}
	return r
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
