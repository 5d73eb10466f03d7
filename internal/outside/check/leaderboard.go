package check

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/lazyregexp"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// A Verdict sums up a solver's check.
type Verdict string

// The verdicts.
const (
	Pass   Verdict = "PASS"
	Fail   Verdict = "FAIL"
	Broken Verdict = "BROKEN" // it cannot be built or started
)

// A Result is one solver's row of a leaderboard.
type Result struct {
	Name     string           `json:"name"`
	Verdict  Verdict          `json:"verdict"`
	Part     int              `json:"part,omitempty"` // the only part that it answers, or 0 for both
	Tiers    map[string]Score `json:"tiers"`          // the tiers that were run
	Why      string           `json:"why,omitempty"`  // the reason for its first failure
	Evidence string           `json:"evidence"`       // all that the check wrote about it
}

// A Score counts the inputs of a tier.
type Score struct {
	Passed int `json:"passed"`
	Total  int `json:"total"`
}

// A Leaderboard holds the results of many solvers, best first. It is also the JSON format.
type Leaderboard struct {
	Pass    bool     `json:"pass"`
	Puzzle  string   `json:"puzzle"`
	Solvers []Result `json:"solvers"`
	tiers   []string
}

// Rank checks each solver in place of c.Solver, and writes their failures to w as they come.
func (c Check) Rank(ctx context.Context, w io.Writer, solvers []judge.Solver) (*Leaderboard, error) {
	tiers, err := c.inputs()
	if err != nil {
		return nil, err
	}
	board := &Leaderboard{Pass: true, Puzzle: c.Puzzle.Name}
	board.tiers = lists.Each(tiers, func(tier []input) string { return tier[0].from.Tier })
	for _, solver := range solvers {
		own := c
		own.Solver, own.failuresOnly = solver, true
		if c.SaveTo != "" {
			own.SaveTo = filepath.Join(c.SaveTo, folderName(solver.Name))
		}
		fmt.Fprintf(w, "== %s\n", render.Printable(solver.Name))
		var evidence strings.Builder
		result, err := own.run(ctx, io.MultiWriter(w, &evidence), tiers)
		solver.Folder.Close()
		if err != nil {
			return nil, err
		}
		fmt.Fprintln(w)
		result.Evidence = evidence.String()
		board.Solvers = append(board.Solvers, result)
		board.Pass = board.Pass && result.Verdict == Pass
	}
	slices.SortStableFunc(board.Solvers, board.compare)
	return board, nil
}

// compare orders solvers by verdict, then by the inputs passed, an earlier tier counting first.
func (l *Leaderboard) compare(a, b Result) int {
	verdicts := []Verdict{Pass, Fail, Broken}
	order := cmp.Compare(slices.Index(verdicts, a.Verdict), slices.Index(verdicts, b.Verdict))
	for _, tier := range l.tiers {
		order = cmp.Or(order, cmp.Compare(b.Tiers[tier].Passed, a.Tiers[tier].Passed))
	}
	return order
}

var notInFolderName = lazyregexp.New(`[^A-Za-z0-9-]`)

// folderName returns a solver's name if any file system can hold it apart from
// other names, and otherwise the safe part of it with a checksum.
func folderName(name string) string {
	safe := fmt.Sprintf("%.40s", strings.ToLower(notInFolderName().ReplaceAllString(name, "_")))
	if safe == name {
		return name
	}
	return fmt.Sprintf("%s.%08x", safe, crc32.ChecksumIEEE([]byte(name)))
}

// Write writes the leaderboard as one table. In CSV each count has a column, since a spreadsheet takes 5/5 for a date.
func (l *Leaderboard) Write(w io.Writer, format render.Format) error {
	table := render.Table{Columns: []render.Column{render.Left("solver"), render.Left("verdict")}}
	header := []string{"solver", "verdict", "part"}
	for _, tier := range l.tiers {
		table.Columns = append(table.Columns, render.Right(tier))
		header = append(header, tier+"_passed", tier+"_total")
	}
	table.Columns = append(table.Columns, render.Left("first failure"))
	records := [][]string{append(header, "first_failure")}
	for _, r := range l.Solvers {
		row := []string{r.Name, string(r.Verdict) + []string{"", " (part 1)", " (part 2)"}[r.Part]}
		record := []string{r.Name, string(r.Verdict), []string{"both", "1", "2"}[r.Part]}
		for _, tier := range l.tiers {
			cell, passed, total := "-", "", ""
			if score, ran := r.Tiers[tier]; ran {
				passed, total = strconv.Itoa(score.Passed), strconv.Itoa(score.Total)
				cell = passed + "/" + total
			}
			row, record = append(row, cell), append(record, passed, total)
		}
		table.Add(append(row, render.Printable(r.Why))...)
		records = append(records, append(record, r.Why))
	}
	return render.Document{Blocks: []render.Block{{Table: table}}, Records: records, Value: l}.Write(w, format)
}
