package render

import (
	"cmp"
	"io"
	"strings"

	"github.com/foldhex/foldhex/internal/draw/chart"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// builtInColours gives each built-in implementation its colour in every plot of its puzzle.
var builtInColours = map[string]int{
	"auto": 1, "map": 2, "sorted": 3, "radix": 4, "twomaps": 5, "bitset": 6, "hashset": 7, "roaring": 8,
	"axial": 2, "cube": 3, "packed": 4,
}

// puzzleSubjects words the benchmark functions of the kit itself.
var puzzleSubjects = map[string]string{
	"Fold": "Origami", "FoldArea": "Origami", "Hex": "Hex walk",
	"FoldProcess": "Origami, whole process", "FoldSelfTimed": "Origami, parsing and solving",
	"HexProcess": "Hex walk, whole process", "HexSelfTimed": "Hex walk, parsing and solving",
}

// Plot draws a ranking as SVG: curves for each sweep, and ranked bars for each case that is in none.
func Plot(w io.Writer, r *compare.Ranking) error {
	panels := lists.Each(r.Sweeps, func(s compare.Sweep) chart.Panel { return curves(s, r.Unit) })
	inSweeps := lists.Flat(r.Sweeps, func(s compare.Sweep) []*compare.Case { return s.Cases })
	swept := lists.Set(inSweeps, func(c *compare.Case) *compare.Case { return c })
	var regulars map[string]int
	for _, c := range r.Cases {
		if !swept[c] {
			panels = append(panels, bars(c, r.Unit))
		}
		if puzzleSubjects[c.Family] != "" {
			regulars = builtInColours
		}
	}
	return chart.Write(w, panels, regulars)
}

// newPanel words what a case measured, leaving out the part of its name at index swept.
func newPanel(c *compare.Case, unit string, swept int) chart.Panel {
	var details []string
	for i, part := range c.Parts {
		size, isSize := part.Size()
		switch {
		case i == swept || i == 0 && c.Family != "":
		case isSize && strings.HasSuffix(part.Key, "s"):
			details = append(details, chart.Count(size)+" "+part.Key)
		default:
			details = append(details, strings.TrimSpace(part.Key+" "+part.Value))
		}
	}
	quantity := unit
	if unit == results.Time {
		quantity = "time"
	}
	config := c.Entries[0].Config()
	return chart.Panel{
		Title:    Printable(cmp.Or(puzzleSubjects[c.Family], c.Family, "Benchmarks") + ": " + quantity),
		Subtitle: commas(append(details, c.Setting)...),
		Footnote: commas(config.Get("cpu"), config.Platform(), config.GoVersion(), "95% intervals"),
		Counts:   !inSeconds(unit),
	}
}

func commas(words ...string) string {
	return Printable(strings.Join(nonEmpty(words...), ", "))
}

func curves(s compare.Sweep, unit string) chart.Panel {
	panel := newPanel(s.Cases[0], unit, s.Part)
	panel.XLabel = Printable(s.Key)
	panel.Title += " against " + panel.XLabel
	for _, curve := range s.Curves {
		points := lists.Each(curve.Points, func(p compare.Point) chart.Point { return point(p.Size, p.Time) })
		panel.Curves = append(panel.Curves, chart.Curve{Name: Printable(curve.Impl), Points: points})
	}
	return panel
}

func bars(c *compare.Case, unit string) chart.Panel {
	panel := newPanel(c, unit, -1)
	for _, e := range c.Entries {
		rank, _, _ := strings.Cut(rankCell(c, e), " [") // The bar shows the interval.
		bar := chart.Bar{Name: Printable(e.Impl), Text: rank}
		if score, ok := e.Metric(unit); ok {
			bar.Text = commas(Quantity(score.Value, unit), rank)
			bar.Point = point(0, score.Estimate)
		}
		panel.Bars = append(panel.Bars, bar)
	}
	return panel
}

// point leaves out what lies below zero, where neither kind of chart reaches.
func point(size float64, e compare.Estimate) chart.Point {
	y := max(e.Value, 0)
	if e.Bounded() && *e.Low > 0 {
		return chart.Point{X: size, Y: y, Low: *e.Low, High: *e.High}
	}
	return chart.Point{X: size, Y: y, Low: y, High: y}
}
