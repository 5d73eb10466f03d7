package picture

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/paper"
)

func drawSheet(t *testing.T, format Format, eachFold bool, dots []paper.Dot, folds ...paper.Fold) []byte {
	t.Helper()
	read := func(each func([]paper.Dot)) ([]paper.Fold, error) {
		for batch := range slices.Chunk(slices.Clone(dots), 1000) {
			each(batch)
		}
		return folds, nil
	}
	var file bytes.Buffer
	if err := (Sheet{eachFold, read}).Write(&file, format); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func decodePNG(t *testing.T, file []byte) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// svgFile is what the tests read of an SVG picture.
type svgFile struct {
	Captions []string `xml:"text"`
	Images   []struct {
		Link string `xml:"href,attr"`
	} `xml:"image"`
}

func decodeSVG(t *testing.T, file []byte) (svg svgFile) {
	t.Helper()
	if err := xml.Unmarshal(file, &svg); err != nil {
		t.Fatal(err)
	}
	return svg
}

// cells reads a picture's only panel back: '#' for ink, '.' for blank paper, '+' for a shade.
func cells(img image.Image, square int) []string {
	var rows []string
	for y := margin + captionHeight + square/2; y < img.Bounds().Dy()-margin; y += square {
		var row []byte
		for x := margin + square/2; x < img.Bounds().Dx()-margin; x += square {
			switch color.NRGBAModel.Convert(img.At(x, y)) {
			case ink:
				row = append(row, '#')
			case blank:
				row = append(row, '.')
			case background:
			default:
				row = append(row, '+')
			}
		}
		rows = append(rows, string(row))
	}
	return rows
}

func scattered(n int, width, height int32) []paper.Dot {
	rng := rand.New(rand.NewPCG(1, 2))
	dots := []paper.Dot{{X: width - 1, Y: height - 1}}
	for len(dots) < n {
		dots = append(dots, paper.Dot{X: rng.Int32N(width), Y: rng.Int32N(height)})
	}
	return dots
}

func TestSheetMatchesTheAnswersPicture(t *testing.T) {
	for name, sheet := range map[string]paper.Sheet{
		"margin": {Dots: []paper.Dot{{X: 2, Y: 1}, {X: 5, Y: 2}}, Folds: []paper.Fold{{Line: 4}}},
		"overhang": {
			Dots:  []paper.Dot{{}, {X: 3, Y: 1}, {X: 7}, {X: 1, Y: 5}},
			Folds: []paper.Fold{{Line: 2}, {Axis: paper.Y, Line: 1}},
		},
		"negative": {Dots: []paper.Dot{{X: 1}, {X: 3, Y: 1}}, Folds: []paper.Fold{{}}},
		"pixels":   {Dots: scattered(1200, 79, 26), Folds: []paper.Fold{{Line: 39}}},
	} {
		folded := map[paper.Dot]bool{}
		for _, d := range sheet.Dots {
			for _, f := range sheet.Folds {
				d = f.Apply(d)
			}
			folded[d] = true
		}
		want := paper.NewAnswer(0, maps.Keys(folded)).Picture
		got := cells(decodePNG(t, drawSheet(t, newPNGCanvas, false, sheet.Dots, sheet.Folds...)), 24)
		if !slices.Equal(got, want) {
			t.Errorf("%s: drew\n%s\nwant\n%s", name, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestOneDotShowsBesideMany(t *testing.T) {
	dots := append([]paper.Dot{{X: math.MaxInt32, Y: math.MaxInt32}}, make([]paper.Dot, 1<<17)...)
	rows := cells(decodePNG(t, drawSheet(t, newPNGCanvas, false, dots, paper.Fold{})), 2)
	want := slices.Repeat([]string{strings.Repeat(".", 320)}, 320)
	want[0], want[319] = want[0][1:]+"#", "+"+want[319][1:]
	if !slices.Equal(rows, want) {
		t.Errorf("drew\n%s\nwant ink at the top right and a shade at the bottom left", strings.Join(rows, "\n"))
	}
}

func TestLargeSheetMakesSmallSVG(t *testing.T) {
	file := drawSheet(t, newSVGCanvas, false, scattered(300_000, 3e6, 2e6), paper.Fold{Line: math.MaxInt32})
	if len(file) > 500<<10 {
		t.Errorf("the file has %d bytes", len(file))
	}
	svg := decodeSVG(t, file)
	if len(svg.Images) != 1 {
		t.Fatalf("found %d images, want 1", len(svg.Images))
	}
	data, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(svg.Images[0].Link, "data:image/png;base64,"))
	if err != nil {
		t.Fatalf("the image %.30q is not labelled as PNG", svg.Images[0].Link)
	}
	if size := decodePNG(t, data).Bounds().Size(); size != image.Pt(960, 640) {
		t.Errorf("the image is %v", size)
	}
}

func TestEachFold(t *testing.T) {
	dots := []paper.Dot{{}, {X: 6}, {X: 4, Y: 4}}
	folds := []paper.Fold{{Line: 3}, {Axis: paper.Y, Line: 1}}
	got := decodeSVG(t, drawSheet(t, newSVGCanvas, true, dots, folds...)).Captions
	want := []string{
		"unfolded", "x from 0 to 6, y from 0 to 4", "a square is one cell",
		"after fold 1 of 2, along x=3", "x from 0 to 2, y from 0 to 4", "a square is one cell",
		"after fold 2 of 2, along y=1", "x from 0 to 2, y from -2 to 0", "a square is one cell",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got the captions %q, want %q", got, want)
	}

	mostFolds := slices.Repeat([]paper.Fold{{Line: 9}}, paper.MaxFolds)
	got = decodeSVG(t, drawSheet(t, newSVGCanvas, true, dots, mostFolds...)).Captions
	if len(got) != 3*MaxPanels || got[len(got)-3] != "after fold 1024 of 1024, along x=9" {
		t.Errorf("got %d captions, ending in %q", len(got), got[len(got)-3:])
	}
}

func TestSheetStopsAtAFailedReading(t *testing.T) {
	for failing := range 3 {
		readings := 0
		sheet := Sheet{Read: func(each func([]paper.Dot)) ([]paper.Fold, error) {
			if readings++; readings > failing {
				return nil, context.Canceled
			}
			each([]paper.Dot{{}})
			return []paper.Fold{{}}, nil
		}}
		if err := sheet.Write(io.Discard, newPNGCanvas); !errors.Is(err, context.Canceled) || readings != failing+1 {
			t.Errorf("got %v after %d readings, want context.Canceled after %d", err, readings, failing+1)
		}
	}
}

func TestSheetSurvivesAFileThatChanges(t *testing.T) {
	var far int32
	sheet := Sheet{Read: func(each func([]paper.Dot)) ([]paper.Fold, error) {
		far += 1000
		each([]paper.Dot{{X: far}, {Y: far}})
		return []paper.Fold{{}}, nil
	}}
	if err := sheet.Write(io.Discard, newPNGCanvas); err != nil {
		t.Error(err)
	}
}
