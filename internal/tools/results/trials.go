package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A trial is one run of "foldhex ab" by scripts/trials.sh, which keeps it in ab/KIND/RUN-PLANTED.
type trial struct {
	kind    string
	planted string // the benchmark that was changed
	rows    []*compare.Row
}

func loadTrials(root fs.FS) (trials []trial, err error) {
	folders, _ := fs.Glob(root, rawDir+"/ab/*/*-*") // the pattern is well formed
	for _, folder := range folders {
		var files []*results.File
		for _, name := range []string{folder + "/old.txt", folder + "/new.txt"} {
			text, err := fs.ReadFile(root, name)
			if err != nil {
				return nil, err
			}
			file, err := results.Read(bytes.NewReader(text), name)
			if err != nil {
				return nil, err
			}
			files = append(files, file)
		}
		_, planted, _ := strings.Cut(path.Base(folder), "-")
		result := compare.Compare(files[0], files[1], compare.Options{})
		trials = append(trials, trial{path.Base(path.Dir(folder)), planted, result.Rows})
	}
	return trials, nil
}

// abTrials counts how often ab's verdicts were right.
func (d *data) abTrials() render.Table {
	t := render.Table{Columns: []render.Column{render.Left("Trial"), render.Left("Result"), render.Left("Target")}}
	add := func(trial, result, target string) {
		if result != "" {
			t.Rows = append(t.Rows, []string{trial, result, target})
		}
	}
	add("10% more work in one benchmark", caught(d.trials, "time", results.Time), "caught in 19 runs of 20")
	add("Benchmarks that were only relinked", falseAlarms(d.trials), "at most 1 in 100")
	add("Median interval of a time", medianInterval(d.trials), "within ±2.5%")
	add("A change that costs only the collector", caught(d.trials, "heap", results.Time), "caught")
	add("One more allocation", caught(d.trials, "allocation", "allocs/op"), "caught")
	return t
}

// caught counts the runs of a kind that called the planted benchmark worse in a unit.
func caught(trials []trial, kind, unit string) string {
	runs, hits := 0, 0
	for _, t := range trials {
		if t.kind != kind {
			continue
		}
		runs++
		if slices.ContainsFunc(t.rows, func(r *compare.Row) bool { return r.Name == t.planted && r.Unit == unit && r.Verdict == compare.Worse }) {
			hits++
		}
	}
	if runs == 0 {
		return ""
	}
	return fmt.Sprintf("caught in %d of %d runs", hits, runs)
}

// falseAlarms counts the unchanged benchmarks that were called worse in any unit.
func falseAlarms(trials []trial) string {
	unchanged, alarms := map[string]bool{}, map[string]bool{}
	for run, t := range trials {
		for _, r := range t.rows {
			if key := fmt.Sprint(run, r.Name); r.Name != t.planted {
				if unchanged[key] = true; r.Verdict == compare.Worse {
					alarms[key] = true
				}
			}
		}
	}
	if len(unchanged) == 0 {
		return ""
	}
	return fmt.Sprintf("%d of %d called worse", len(alarms), len(unchanged))
}

func medianInterval(trials []trial) string {
	var halves []float64
	for _, t := range trials {
		for _, r := range t.rows {
			if t.kind == "time" && r.Unit == results.Time && r.Low != nil && r.High != nil {
				halves = append(halves, (*r.High-*r.Low)/2)
			}
		}
	}
	if len(halves) == 0 {
		return ""
	}
	slices.Sort(halves)
	return fmt.Sprintf("±%.1f%%", (halves[(len(halves)-1)/2]+halves[len(halves)/2])/2)
}
