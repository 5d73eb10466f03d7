package race

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/puzzle"
)

// A Workload is a set of similar inputs that are solved in rotation. If one input
// were repeated, the branch predictor would learn it.
type Workload struct {
	key    string // its part of a benchmark's name
	inputs []judge.Case
}

func (w Workload) input(round int) judge.Case { return w.inputs[round%len(w.inputs)] }

// A generated workload has inputs up to whichever of these limits comes first.
const (
	rotationInputs = 32
	rotationBytes  = 1 << 20
)

// MaxSize is the most dots or steps in a race, which holds its inputs in memory.
const MaxSize = 100_000_000

// Generated returns a workload for each generator and size, the same under both clocks.
func Generated(ctx context.Context, generators []judge.Generator, sizes []int64,
	seed uint64) (map[Clock][]Workload, error) {
	var workloads []Workload
	for _, generate := range generators {
		for _, size := range slices.Compact(slices.Sorted(slices.Values(sizes))) {
			var w Workload
			for bytes := 0; bytes < rotationBytes && len(w.inputs) < rotationInputs; {
				input, err := generate(size, seed+uint64(len(w.inputs)))
				if err := cmp.Or(ctx.Err(), err); err != nil {
					return nil, err
				}
				w.key, w.inputs, bytes = input.Name, append(w.inputs, input), bytes+len(input.Text)
			}
			workloads = append(workloads, w)
		}
	}
	return map[Clock][]Workload{Process: workloads, SelfTimed: workloads}, nil
}

// inName replaces a character that could break a benchmark's name apart.
func inName(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._+-", r) {
		return r
	}
	return '_'
}

// escapeName percent-encodes what inName would replace, so that a report can
// show a solver's name as it was given.
func escapeName(name string, procs int) string {
	var escaped strings.Builder
	for _, r := range name {
		// With no GOMAXPROCS suffix after it, the end of "try-2" would be taken for one.
		if inName(r) == r && (r != '-' || procs > 1) {
			escaped.WriteRune(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&escaped, "%%%02X", b)
		}
	}
	return escaped.String()
}

// Files returns the workloads for the user's files. Whole processes are timed
// on each file apart; self-timed solvers rotate over all of them.
func Files(p *judge.Puzzle, names []string) (map[Clock][]Workload, error) {
	var each []Workload
	all := Workload{key: "input=all"}
	for _, name := range names {
		input, err := readFile(p, name)
		if err != nil {
			return nil, err
		}
		key := "input=" + strings.Map(inName, filepath.Base(name))
		// Files of one name in different folders must not be pooled.
		for slices.ContainsFunc(each, func(w Workload) bool { return w.key == key }) {
			key += "+"
		}
		each = append(each, Workload{key, []judge.Case{input}})
		all.inputs = append(all.inputs, input)
	}
	if len(each) == 1 {
		all = each[0]
	}
	return map[Clock][]Workload{Process: each, SelfTimed: {all}}, nil
}

// readFile takes the answer from the file's answer file, or else from the plain reference.
func readFile(p *judge.Puzzle, name string) (judge.Case, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return judge.Case{}, err
	}
	want, err := p.ReadAnswer(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if want, err = p.Reference(text); err != nil {
			err = puzzle.InFile(name, err)
		}
	case want.Refusal:
		err = fmt.Errorf("%s: its answer file expects an error, so there is nothing to time", name)
	}
	return judge.Case{Name: name, Text: text, Want: want}, err
}
