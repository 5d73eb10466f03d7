package render

import (
	"errors"
	"io"

	"github.com/foldhex/foldhex/internal/draw/chart"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// Plot draws the results against size as SVG, one panel for each sweep.
func Plot(w io.Writer, r *compare.Ranking) error {
	if len(r.Sweeps) == 0 {
		return errors.New("nothing to plot: no benchmark has results at two sizes, such as /size=10 and /size=100")
	}
	var panels []chart.Panel
	for _, sweep := range r.Sweeps {
		panels = append(panels, Panel(sweep))
	}
	return chart.Write(w, panels)
}

// Panel returns the sweep's curves.
func Panel(s compare.Sweep) chart.Panel {
	panel := chart.Panel{Title: s.Name, XLabel: s.Key, YLabel: "time per operation"}
	if s.Unit != results.Time {
		panel.YLabel, panel.Counts = heading(s.Unit), !inSeconds(s.Unit)
	}
	for _, curve := range s.Curves {
		drawn := chart.Curve{Name: curve.Impl}
		for _, p := range curve.Points {
			point := chart.Point{X: p.Size, Y: p.Time.Value, Low: p.Time.Value, High: p.Time.Value}
			if p.Time.Bounded() && *p.Time.Low > 0 {
				point.Low, point.High = *p.Time.Low, *p.Time.High
			}
			drawn.Points = append(drawn.Points, point)
		}
		panel.Curves = append(panel.Curves, drawn)
	}
	return panel
}
