package judge

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/internal/outside/runner"
)

// An Outcome is the kind of a verdict.
type Outcome string

// The outcomes.
const (
	Right      Outcome = "right"
	Wrong      Outcome = "wrong"
	Unreadable Outcome = "unreadable" // no answer, or an ambiguous one
	Crashed    Outcome = "crashed"
	TimedOut   Outcome = "timed out"
)

// A Verdict says how a solver did on one input.
type Verdict struct {
	Outcome Outcome
	Why     string         // one line; empty if the answer is right
	Got     readout.Answer // what was read, if the outcome is Wrong
	Run     runner.Result
}

// A Solver is an outside program and what to ask of it.
type Solver struct {
	runner.Command
	Part    readout.Part
	Extract *regexp.Regexp // if set, only its matches in the output are read, or their groups
}

// extract applies s.Extract, and puts each piece on a line of its own.
func (s Solver) extract(output []byte) []byte {
	if s.Extract == nil {
		return output
	}
	var pieces [][]byte
	for _, match := range s.Extract.FindAllSubmatch(output, -1) {
		pieces = append(pieces, match[min(1, s.Extract.NumSubexp()):]...)
	}
	return bytes.Join(pieces, []byte("\n"))
}

// Try runs the solver on one case. An error means that there is no verdict:
// the solver could not be started, or ctx was cancelled.
func (p *Puzzle) Try(ctx context.Context, s Solver, c Case) (Verdict, error) {
	run, err := s.Run(ctx, c.Text)
	if err != nil {
		return Verdict{}, err
	}
	verdict, failed := s.Failure(run)
	switch {
	case c.Want.Refusal && verdict.Outcome == Crashed:
		verdict = Verdict{Outcome: Right}
	case c.Want.Refusal && !failed:
		verdict = Verdict{Outcome: Wrong, Why: "exit status 0 on an input that should be refused"}
	case !failed:
		verdict = p.Compare(s.extract(run.Stdout), s.Part, c.Want)
	}
	verdict.Run = run
	return verdict, nil
}

// Failure returns the verdict on a run that did not finish.
func (s Solver) Failure(run runner.Result) (v Verdict, failed bool) {
	switch run.Ending {
	case runner.Crashed:
		return Verdict{Outcome: Crashed, Why: "crashed with " + run.Failure, Run: run}, true
	case runner.TimedOut:
		return Verdict{Outcome: TimedOut, Why: fmt.Sprintf("timed out after %v", s.Timeout), Run: run}, true
	case runner.Flooded:
		return Verdict{Outcome: Unreadable, Why: fmt.Sprintf("stopped after printing %d MiB", runner.MaxOutput>>20), Run: run}, true
	}
	return Verdict{}, false
}

// Compare judges what a solver printed.
func (p *Puzzle) Compare(output []byte, asked readout.Part, want Want) Verdict {
	if asked == readout.Both && want.Part2 == "" && want.Picture == nil {
		asked = readout.Part1 // the picture is too large to have an answer
	}
	got, err := p.read(output, asked)
	if err != nil {
		return Verdict{Outcome: Unreadable, Why: err.Error()}
	}
	var faults []string
	if asked.Includes(readout.Part1) && got.Part1 != want.Part1 {
		faults = append(faults, fmt.Sprintf("part 1 is %.40s, expected %s", got.Part1, want.Part1))
	}
	if fault := comparePart2(got, want); asked.Includes(readout.Part2) && fault != "" {
		faults = append(faults, fault)
	}
	if faults != nil {
		return Verdict{Outcome: Wrong, Why: strings.Join(faults, "; "), Got: got}
	}
	return Verdict{Outcome: Right}
}

// comparePart2 holds a solver to whatever it gave, letters, picture or both.
// Where the dots spell nothing, no letters are right or wrong.
func comparePart2(got readout.Answer, want Want) string {
	squeeze := strings.NewReplacer(" ", "").Replace
	if got.Part2 != "" && want.Part2 != "" && squeeze(got.Part2) != squeeze(want.Part2) {
		return fmt.Sprintf("part 2 is %.40s, expected %.40s", got.Part2, want.Part2)
	}
	if got.Pictures == nil || want.Picture == nil || shows(got, want.Picture) {
		return ""
	}
	flipped := slices.Clone(want.Picture)
	slices.Reverse(flipped)
	if shows(got, flipped) {
		return "the picture is upside down"
	}
	return "the picture differs"
}

func shows(got readout.Answer, picture readout.Picture) bool {
	return slices.ContainsFunc(got.Pictures, func(p readout.Picture) bool { return slices.Equal(p, picture) })
}
