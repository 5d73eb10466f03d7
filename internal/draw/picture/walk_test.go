package picture

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/foldhex/foldhex/hex"
)

func drawWalk(t *testing.T, format Format, moves ...hex.Move) []byte {
	t.Helper()
	var walk Walk
	walk.Add(moves)
	var file bytes.Buffer
	if err := walk.Write(&file, format); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestThinnedRouteLiesOnTheWalk(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, steps := range []int{1, maxVisits, maxVisits + 1, maxVisits + 2, 2*maxVisits + 2, 300_001} {
		var walk Walk
		visits := []visit{{}}
		for step := range steps {
			move := hex.Move(rng.IntN(6))
			walk.Add([]hex.Move{move})
			visits = append(visits, visit{int64(step + 1), visits[step].cell.Add(move.Step())})
		}
		route := walk.route()
		if len(route) > maxVisits+3 || len(route) < min(steps, maxVisits/2) {
			t.Errorf("%d steps: the route has %d visits", steps, len(route))
		}
		for i, v := range route[1:] {
			if v != visits[v.step] || v.step-route[i].step > 1<<walk.halvings {
				t.Fatalf("%d steps: %v follows %v, and the walk has %v", steps, v, route[i], visits[v.step])
			}
		}
		furthest := slices.MaxFunc(visits, func(a, b visit) int { return int(a.cell.Distance() - b.cell.Distance()) })
		hasEnds := route[0] == visits[0] && route[len(route)-1] == visits[steps]
		if !hasEnds || walk.furthest != furthest || !slices.Contains(route, furthest) {
			t.Errorf("%d steps: the route lacks the start, the end or the furthest point %v", steps, furthest)
		}
	}
}

// middleOf returns the mean position of a colour below the legend.
func middleOf(t *testing.T, img image.Image, c color.NRGBA) image.Point {
	var sum image.Point
	found := 0
	for y := margin + 4*lineHeight; y < img.Bounds().Dy(); y++ {
		for x := range img.Bounds().Dx() {
			if color.NRGBAModel.Convert(img.At(x, y)) == c {
				sum, found = sum.Add(image.Pt(x, y)), found+1
			}
		}
	}
	if found == 0 {
		t.Fatalf("nothing has the colour %v", c)
	}
	return sum.Div(found)
}

func TestNorthIsUp(t *testing.T) {
	for move, want := range map[hex.Move]image.Point{
		hex.N: {0, -60}, hex.NE: {52, -30}, hex.SE: {52, 30}, hex.S: {0, 60}, hex.SW: {-52, 30}, hex.NW: {-52, -30},
	} {
		img := decodePNG(t, drawWalk(t, newPNGCanvas, move))
		got := middleOf(t, img, red).Sub(middleOf(t, img, green))
		if !got.Sub(want).In(image.Rect(-2, -2, 3, 3)) {
			t.Errorf("%v: the furthest point is drawn at %v from the start, want %v", move, got, want)
		}
	}
}

func TestLongWalkMakesSmallSVG(t *testing.T) {
	out, back := slices.Repeat([]hex.Move{hex.NE}, 700_001), slices.Repeat([]hex.Move{hex.SW}, 300_000)
	file := drawWalk(t, newSVGCanvas, slices.Concat(out, back)...)
	if len(file) > 100<<10 {
		t.Errorf("the file has %d bytes", len(file))
	}
	want := []string{
		"1,000,001 steps, pale to dark, north up; one position in 256 is drawn",
		"start", "end: distance 400,001", "furthest: distance 700,001, at step 700,001",
	}
	if got := decodeSVG(t, file).Captions; !slices.Equal(got, want) {
		t.Errorf("got the captions %q, want %q", got, want)
	}
}

func TestThinningInventsNoShortcut(t *testing.T) {
	// Round and round a hexagon, so that the kept positions lie far apart on it.
	var lap []hex.Move
	for side := range hex.Move(6) {
		lap = append(lap, slices.Repeat([]hex.Move{side}, 25)...)
	}
	img := decodePNG(t, drawWalk(t, newPNGCanvas, slices.Repeat(lap, 1500)...))
	middle := image.Pt(img.Bounds().Dx()/2, (img.Bounds().Dy()+margin+4*lineHeight)/2)
	for x := -150; x <= 150; x++ {
		if c := color.NRGBAModel.Convert(img.At(middle.X+x, middle.Y)); c != background {
			t.Fatalf("found %v inside the hexagon, %d pixels from its middle", c, x)
		}
	}
}
