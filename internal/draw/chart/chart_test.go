package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
)

// drawing is what the tests read of a chart.
type drawing struct {
	Height float64 `xml:"height,attr"`
	Texts  []struct {
		X    float64 `xml:"x,attr"`
		Y    float64 `xml:"y,attr"`
		Text string  `xml:",chardata"`
	} `xml:"g>text"`
	Bars []struct {
		Width float64 `xml:"width,attr"`
	} `xml:"g>rect"`
	Curves []struct {
		Colour string `xml:"stroke,attr"`
		Line   struct {
			Points string `xml:"points,attr"`
			Dashes string `xml:"stroke-dasharray,attr"`
		} `xml:"polyline"`
	} `xml:"g>g"`
}

func draw(t *testing.T, panels ...Panel) (d drawing) {
	t.Helper()
	var file bytes.Buffer
	if err := Write(&file, panels, map[string]int{"regular": 2}); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(file.Bytes(), &d); err != nil {
		t.Fatalf("%v in\n%s", err, &file)
	}
	return d
}

func (d drawing) find(t *testing.T, text string) (x, y float64) {
	t.Helper()
	for _, l := range d.Texts {
		if l.Text == text {
			return l.X, l.Y
		}
	}
	t.Fatalf("no text %q among %v", text, d.Texts)
	return 0, 0
}

func curve(name string) Curve {
	return Curve{name, []Point{{1e3, 1e-6, 9e-7, 2e-6}, {1e6, 1e-3, 1e-3, 1e-3}}}
}

func TestPointsLieAtTheirTicks(t *testing.T) {
	d := draw(t, Panel{Curves: []Curve{curve("a")}})
	var want string
	for _, labels := range [][2]string{{"1k", "1 µs"}, {"1M", "1 ms"}} {
		x, _ := d.find(t, labels[0])
		_, baseline := d.find(t, labels[1])
		want += fmt.Sprintf("%.1f,%.1f ", x, baseline-4)
	}
	if got := d.Curves[0].Line.Points; got != want {
		t.Errorf("the curve runs through %s, want %s", got, want)
	}
}

func TestCountsHaveNoUnit(t *testing.T) {
	draw(t, Panel{Curves: []Curve{{"a", []Point{{1, 2e3, 2e3, 2e3}}}}, Counts: true}).find(t, "2k")
}

func TestUsersTextStaysText(t *testing.T) {
	const text = `</text><script>%s&amp;"'$x^2$ 速い]]>`
	curves := []Curve{curve(text), curve("a\x00\x1b\xff\uffffb")}
	d := draw(t, Panel{Title: "T" + text, XLabel: "X" + text, Curves: curves}, Panel{Bars: []Bar{{Text: "Y" + text}}})
	for _, want := range []string{"T" + text, "X" + text, "Y" + text, text, "a\ufffd\ufffd\ufffd\ufffdb"} {
		d.find(t, want)
	}
}

func TestNameKeepsItsColour(t *testing.T) {
	c := draw(t, Panel{Curves: []Curve{curve("a"), curve("b")}}, Panel{Curves: []Curve{curve("b")}}).Curves
	if c[0].Colour == c[1].Colour || c[1].Colour != c[2].Colour {
		t.Errorf("a, b and b are drawn as %v", c)
	}
}

func TestColourDoesNotDependOnTheRivals(t *testing.T) {
	regulars := map[string]int{"auto": 1, "map": 2}
	few, many := chooseLooks(
		[]string{"mine", "map"},
		regulars,
	), chooseLooks(
		[]string{"auto", "map", "mine", "v2"},
		regulars,
	)
	if few["mine"] != many["mine"] || few["map"] != many["map"] || !few["mine"].standsOut || few["map"].standsOut {
		t.Errorf("the looks are %v, and then %v", few, many)
	}
}

func TestLegendIsInTheOrderOfTheEnds(t *testing.T) {
	d := draw(
		t,
		Panel{Curves: []Curve{{"a", []Point{{1, 9, 9, 9}, {2, 1, 1, 1}}}, {"b", []Point{{1, 1, 1, 1}, {2, 5, 5, 5}}}}},
	)
	_, a := d.find(t, "a")
	if _, b := d.find(t, "b"); b >= a {
		t.Errorf("b ends above a, but is listed at %g, and a at %g", b, a)
	}
}

func TestBarsAreProportional(t *testing.T) {
	d := draw(t, Panel{Bars: []Bar{{"a", "", Point{Y: 1}}, {"b", "", Point{Y: 4}}, {"c", "crashed", Point{}}}})
	if d.find(t, "crashed"); len(d.Bars) != 2 || math.Abs(d.Bars[1].Width/d.Bars[0].Width-4) > 0.01 {
		t.Errorf("1 and 4 are drawn as %v", d.Bars)
	}
}

func TestNoTwoLinesLookAlike(t *testing.T) {
	var panel Panel
	for i := range len(palette) * len(dashes) {
		panel.Curves = append(panel.Curves, curve(fmt.Sprint(i)))
	}
	looks := map[[2]string]bool{}
	for _, c := range draw(t, panel).Curves {
		looks[[2]string{c.Colour, c.Line.Dashes}] = true
	}
	if len(looks) != len(panel.Curves) {
		t.Errorf("%d lines have %d looks", len(panel.Curves), len(looks))
	}
}

func TestLongLegendFits(t *testing.T) {
	var panel Panel
	for i := range 40 {
		panel.Curves = append(panel.Curves, curve(fmt.Sprint("impl", i)))
	}
	d := draw(t, panel)
	if _, y := d.find(t, "impl39"); y > d.Height {
		t.Errorf("the last name is at %g, below the height of %g", y, d.Height)
	}
}

func TestTicksAreThereAndApart(t *testing.T) {
	const minGap = 36
	for low := 1e-12; low < 1e12; low *= 1.37 {
		for ratio := 1.0; ratio < 1e30; ratio *= 1.9 {
			a := newAxis([]float64{low, low * ratio}, 0, 220)
			ticks := a.ticks(minGap)
			if len(ticks) == 0 {
				t.Fatalf("no ticks from %g to %g", low, low*ratio)
			}
			for i, tick := range ticks[1:] {
				if a.place(tick)-a.place(ticks[i]) < minGap {
					t.Fatalf("from %g to %g, the ticks %v are crowded", low, low*ratio, ticks)
				}
			}
		}
	}
}

func TestTickLabels(t *testing.T) {
	got := []string{
		Count(0), Count(1), Count(300), Count(999.4), Count(999.6), Count(1e3), Count(1.5e6), Count(1e15), Count(1e21),
		Amount(2e-10, "s"), Amount(1e-3, "s"), Amount(20, "s"),
	}
	if want := strings.Split("0,1,300,999,1k,1k,1.5M,1P,1e+21,200 ps,1 ms,20 s", ","); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRefusesWhatLogarithmsCannotShow(t *testing.T) {
	for _, bad := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		if err := Write(io.Discard, []Panel{{Curves: []Curve{{"a", []Point{{1, bad, 1, 1}}}}}}, nil); err == nil {
			t.Errorf("drew a time of %g", bad)
		}
	}
}
