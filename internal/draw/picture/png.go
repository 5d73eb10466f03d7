package picture

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A pngCanvas paints pixels.
type pngCanvas struct {
	pixels *image.RGBA
	face   font.Face
}

func newPNGCanvas(size xy) canvas {
	pixels := image.NewRGBA(image.Rectangle{Max: size.pixel()})
	draw.Draw(pixels, pixels.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	// The font is compiled in, so it always loads. At 72 dots to the inch, a point is a pixel.
	typeface, _ := opentype.Parse(goregular.TTF)
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: textHeight, DPI: 72})
	return &pngCanvas{pixels, face}
}

func (at xy) pixel() image.Point { return image.Pt(int(at.x), int(at.y)) }

// stroke inks each pixel by its distance from the nearest segment, which gives
// round ends and smooth edges.
func (p *pngCanvas) stroke(c color.NRGBA, width float64, lines ...[]xy) {
	mask := image.NewAlpha(p.pixels.Rect)
	var area image.Rectangle // the part of the mask that is in use
	for _, line := range lines {
		for i, to := range line {
			from := line[max(i-1, 0)]
			near := image.Rectangle{from.pixel(), to.pixel()}.Canon().Inset(-int(width) - 2).Intersect(mask.Rect)
			area = area.Union(near)
			for y := near.Min.Y; y < near.Max.Y; y++ {
				for x := near.Min.X; x < near.Max.X; x++ {
					cover := width/2 + 0.5 - distanceToSegment(xy{float64(x) + 0.5, float64(y) + 0.5}, from, to)
					alpha := &mask.Pix[mask.PixOffset(x, y)]
					*alpha = max(*alpha, uint8(255*min(max(cover, 0), 1)))
				}
			}
		}
	}
	draw.DrawMask(p.pixels, area, image.NewUniform(c), image.Point{}, mask, area.Min, draw.Over)
}

func distanceToSegment(at, from, to xy) float64 {
	x, y, dx, dy := at.x-from.x, at.y-from.y, to.x-from.x, to.y-from.y
	along := 0.0 // the nearest point's share of the way from one end to the other
	if from != to {
		along = min(max((x*dx+y*dy)/(dx*dx+dy*dy), 0), 1)
	}
	return math.Hypot(x-along*dx, y-along*dy)
}

func (p *pngCanvas) text(c color.NRGBA, corner xy, line string) {
	baseline := fixed.P(int(corner.x), int(corner.y)+textHeight)
	pen := font.Drawer{Dst: p.pixels, Src: image.NewUniform(c), Face: p.face, Dot: baseline}
	pen.DrawString(line)
}

func (p *pngCanvas) paste(img image.Image, corner xy) {
	draw.Draw(p.pixels, img.Bounds().Add(corner.pixel()), img, image.Point{}, draw.Src)
}

func (p *pngCanvas) write(w io.Writer) error { return png.Encode(w, p.pixels) }
