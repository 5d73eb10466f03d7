package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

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
	TooLong    Outcome = "too long"   // more output than can be read
	Crashed    Outcome = "crashed"
	TimedOut   Outcome = "timed out"
	Broken     Outcome = "broken" // it cannot be built or started
)

// A Verdict says how a solver did on one input.
type Verdict struct {
	Outcome   Outcome
	Why       string          // one line; empty if the answer is right
	Got       readout.Answer  // what was read, if the outcome is Right or Wrong
	Ambiguous bool            // the output has several readings, which --extract would settle
	Times     []time.Duration // the times that a self-timed solver printed
	Run       runner.Result   // the last run; for two programs, with their total time and larger peak
}

// Stopped reports whether the run or the reading was given up, so that a further run would take long too.
func (v Verdict) Stopped() bool { return v.Outcome == TimedOut || v.Outcome == TooLong }

// A Solver is an outside program, or one for each part, and what to ask of it.
type Solver struct {
	Name string
	runner.Command
	Part2Args []string // if set, this program answers part 2, and Args part 1
	Part      readout.Part
	Extract   *regexp.Regexp // if set, see [readout.Extract]
	SelfTimed bool           // see [Puzzle.TrySelfTimed]
	BuiltIn   bool           // it is one of foldhex's own
	Style     Style
}

// A Style is how a solver has answered origami's part 2 so far. It decides what
// is expected where the dots spell nothing.
type Style int

// The styles.
const (
	Unknown     Style = iota // It may print any letters for such dots, or the right picture.
	LettersOnly              // It need not answer part 2 for such dots.
	Draws                    // It must draw such dots too.
)

// Learn notes the style of a right answer.
func (s *Solver) Learn(v Verdict) {
	switch {
	case v.Outcome != Right:
	case v.Got.Pictures != nil:
		s.Style = Draws
	case v.Got.Part2 != "" && s.Style == Unknown:
		s.Style = LettersOnly
	}
}

// Try runs the solver on one case. An error means that there is no verdict:
// ctx was cancelled, or there is no room for the input.
func (p *Puzzle) Try(ctx context.Context, s Solver, c Case) (Verdict, error) {
	if s.SelfTimed {
		return p.TrySelfTimed(ctx, s, []Case{c}, 1)
	}
	return s.eachProgram(func(s Solver) (Verdict, error) {
		return s.run(ctx, c.Text, c.Want.Refusal, func(out []byte) Verdict { return p.Compare(out, s, c.Want) })
	})
}

// eachProgram tries the solver, or its two programs as solvers of one part each.
func (s Solver) eachProgram(try func(Solver) (Verdict, error)) (Verdict, error) {
	if s.Part2Args == nil {
		return try(s)
	}
	s.Part = readout.Part1
	first, err := try(s)
	if err != nil || first.Outcome != Right {
		return first, err
	}
	s.Part, s.Args = readout.Part2, s.Part2Args
	v, err := try(s)
	v.Got.Part1 = first.Got.Part1
	v.Run.Elapsed += first.Run.Elapsed
	v.Run.Suspended = v.Run.Suspended || first.Run.Suspended
	v.Run.Peak, v.Run.Below = max(v.Run.Peak, first.Run.Peak), min(v.Run.Below, first.Run.Below)
	for i := range v.Times {
		v.Times[i] += first.Times[i]
	}
	return v, err
}

// stoppedAs has the outcomes of the runs that did not end by themselves.
var stoppedAs = map[runner.Ending]Outcome{runner.NotStarted: Broken, runner.TimedOut: TimedOut, runner.Flooded: TooLong}

// run runs one program, and leaves the verdict to compare if there is output to read.
func (s Solver) run(ctx context.Context, input []byte, mustRefuse bool, compare comparison) (v Verdict, err error) {
	run, err := s.Run(ctx, input)
	switch {
	case err != nil:
		return v, err
	case stoppedAs[run.Ending] != "":
		v = Verdict{Outcome: stoppedAs[run.Ending], Why: run.Failure}
	case run.Ending == runner.Failed && mustRefuse:
		v = Verdict{Outcome: Right}
	case run.Ending == runner.Failed || run.Ending == runner.Crashed:
		v = Verdict{Outcome: Crashed, Why: "crashed with " + run.Failure}
	case mustRefuse:
		v = Verdict{Outcome: Wrong, Why: "exit status 0 on an input that should be refused"}
	default:
		v, err = s.compareInTime(ctx, run.Stdout, compare)
	}
	if s.Part2Args != nil && v.Outcome != Right && v.Outcome != Wrong && v.Outcome != Broken {
		v.Why = fmt.Sprintf("part %d's program: %s", s.Part, v.Why)
	}
	v.Run = run
	return v, err
}

// A comparison gives the verdict on a solver's output.
type comparison func(output []byte) Verdict

// compareInTime gives the comparison as long as the solver had, and at least a second. A regular
// expression cannot be interrupted, so a comparison that is given up runs on until its budget is spent.
func (s Solver) compareInTime(ctx context.Context, output []byte, compare comparison) (Verdict, error) {
	limit := max(cmp.Or(s.Timeout, math.MaxInt64), time.Second)
	done := make(chan Verdict, 1)
	go func() { done <- compare(output) }()
	select {
	case v := <-done:
		return v, nil
	case <-time.After(limit):
		return Verdict{Outcome: TooLong, Why: fmt.Sprintf("%v: stopped after %v", readout.ErrTooLong, limit)}, nil
	case <-ctx.Done():
		return Verdict{}, ctx.Err()
	}
}

// Compare judges what a solver printed. If it gave both letters and a picture, both must be right.
func (p *Puzzle) Compare(output []byte, s Solver, want Want) Verdict {
	asked, output := s.Part, readout.Extract(output, s.Extract)
	got, err := p.reader.Read(output, asked)
	// Part 2 is not judged if the picture is too large to have an answer, or if it
	// spells nothing and the solver can only print letters.
	excused := want.Part2 == "" && (want.Picture == nil || s.Style == LettersOnly && err != nil)
	if excused && asked.Includes(readout.Part2) {
		if asked == readout.Part2 {
			return Verdict{Outcome: Right}
		}
		asked = readout.Part1
		got, err = p.reader.Read(output, asked)
	}
	if errors.Is(err, readout.ErrTooLong) {
		return Verdict{Outcome: TooLong, Why: err.Error()}
	} else if err != nil {
		return Verdict{Outcome: Unreadable, Why: err.Error(), Ambiguous: errors.Is(err, readout.ErrAmbiguous)}
	}
	var faults []string
	if asked.Includes(readout.Part1) && got.Part1 != want.Part1 {
		faults = append(faults, fmt.Sprintf("part 1 is %.40s, expected %s", got.Part1, want.Part1))
	}
	if fault := comparePart2(got, want, s.Style); asked.Includes(readout.Part2) && fault != "" {
		faults = append(faults, fault)
	}
	if faults != nil {
		return Verdict{Outcome: Wrong, Why: strings.Join(faults, "; "), Got: got}
	}
	return Verdict{Outcome: Right, Got: got}
}

// comparePart2 returns what is wrong with the letters or the picture that a solver
// gave, or "". Where the dots spell nothing, its letters are not judged.
func comparePart2(got readout.Answer, want Want, style Style) string {
	squeeze := strings.NewReplacer(" ", "").Replace
	if got.Part2 != "" && want.Part2 != "" && squeeze(got.Part2) != squeeze(want.Part2) {
		return fmt.Sprintf("part 2 is %.40s, expected %.40s", got.Part2, want.Part2)
	}
	upsideDown := slices.Clone(want.Picture)
	slices.Reverse(upsideDown)
	switch {
	case got.Pictures == nil && want.Part2 == "" && style == Draws:
		return "no picture, though the dots spell nothing"
	case got.Pictures == nil || want.Picture == nil || shows(got, want.Picture):
		return ""
	case shows(got, upsideDown):
		return "the picture is upside down"
	}
	return "the picture differs"
}

func shows(got readout.Answer, picture readout.Picture) bool {
	return slices.ContainsFunc(got.Pictures, func(p readout.Picture) bool { return slices.Equal(p, picture) })
}
