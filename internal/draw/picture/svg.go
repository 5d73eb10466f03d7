package picture

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"io"
)

// An svgCanvas collects the elements of an SVG file.
type svgCanvas struct{ svg bytes.Buffer }

func newSVGCanvas(size xy) canvas {
	s := new(svgCanvas)
	s.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" stroke-linecap="round" stroke-linejoin="round" `+
		`font-family="Liberation Sans,Arial,sans-serif" font-size="%[3]d">`+"\n", size.x, size.y, textHeight)
	s.printf(`<rect width="100%%" height="100%%" fill="%s"/>`+"\n", hexColour(background))
	return s
}

func (s *svgCanvas) printf(format string, args ...any) { fmt.Fprintf(&s.svg, format, args...) }

func hexColour(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (s *svgCanvas) stroke(c color.NRGBA, width float64, lines ...[]xy) {
	s.printf(`<path fill="none" stroke="%s" stroke-width="%g" d="`, hexColour(c), width)
	for _, line := range lines {
		s.printf("M%.1f,%.1f", line[0].x, line[0].y)
		for _, at := range line[1:] {
			s.printf(" %.1f,%.1f", at.x, at.y)
		}
		if len(line) == 1 {
			s.printf("h0") // A move alone draws nothing.
		}
	}
	s.printf("\"/>\n")
}

func (s *svgCanvas) text(c color.NRGBA, corner xy, line string) {
	s.printf(`<text x="%g" y="%g" fill="%s">%s</text>`+"\n",
		corner.x, corner.y+textHeight, hexColour(c), html.EscapeString(line))
}

// paste embeds a bitmap, and asks viewers to keep its pixels sharp at any zoom.
func (s *svgCanvas) paste(img image.Image, corner xy) {
	var file bytes.Buffer
	_ = png.Encode(&file, img) // Into memory, it fails only for an empty image, and a panel has a dot.
	s.printf(`<image x="%g" y="%g" width="%d" height="%d" image-rendering="optimizeSpeed" `+
		`style="image-rendering:pixelated" xlink:href="data:image/png;base64,%s"/>`+"\n",
		corner.x, corner.y, img.Bounds().Dx(), img.Bounds().Dy(), base64.StdEncoding.EncodeToString(file.Bytes()))
}

func (s *svgCanvas) write(w io.Writer) error {
	_, err := fmt.Fprintf(w, "%s</svg>\n", &s.svg)
	return err
}
