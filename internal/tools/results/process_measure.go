package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/measure/rounds"
	"github.com/foldhex/foldhex/internal/outside/runner/peakrss"
	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// The programs that are timed on a file.
const (
	oursName      = "foldhex"
	oneThreadName = "one-thread"
	releaseName   = "release"
	genName       = "gen" // writes the file's text to the null device
	ddName        = "dd"
	cobraName     = "cobra"
)

// A processWorkload is a file, and the programs that are run on it. The Process benchmark adds foldhex and dd.
type processWorkload struct {
	name string
	recipe
	others  []string
	respell func([]byte) []byte
}

var processWorkloads = []processWorkload{
	{"fold-real-size", recipe{"fold", 900, ""}, []string{cobraName, releaseName}, nil},
	{"hex-real-size", recipe{"hex", 8223, ""}, []string{cobraName, releaseName}, nil},
	{"hex-1e7-uniform", recipe{"hex", 1e7, "--shape uniform"}, nil, nil},
	{"hex-1e8-uniform", recipe{"hex", 1e8, "--shape uniform"}, []string{genName}, nil},
	{"hex-1e8-drift", recipe{"hex", 1e8, "--shape drift"}, nil, nil},
	{"hex-1e8-upper-case", recipe{"hex", 1e8, "--shape uniform"}, nil, bytes.ToUpper},
	{"hex-1e8-spaces", recipe{"hex", 1e8, "--shape uniform"}, nil, spaceAfterCommas},
	{"fold-1e6-puzzle", recipe{"fold", 1e6, ""}, nil, nil},
	{"fold-1e7-puzzle", recipe{"fold", 1e7, ""}, []string{genName}, nil},
	{"fold-1e8-puzzle", recipe{"fold", 1e8, ""}, []string{oneThreadName, releaseName}, nil},
	{"fold-1e7-upper-case", recipe{"fold", 1e7, ""}, nil, bytes.ToUpper},
	{"fold-1e7-spaces", recipe{"fold", 1e7, ""}, nil, spaceAfterCommas},
	{"fold-1e7-rows", recipe{"fold", 1e7, "--order rows"}, []string{genName}, nil},
	{"fold-1e6-sparse", recipe{"fold", 1e6, "--shape sparse"}, nil, nil},
	{"fold-1e7-sparse", recipe{"fold", 1e7, "--shape sparse"}, []string{genName}, nil},
	{"fold-1e8-sparse", recipe{"fold", 1e8, "--shape sparse"}, []string{oneThreadName, releaseName}, nil},
	{"fold-1e7-clustered", recipe{"fold", 1e7, "--shape clustered"}, nil, nil},
	{"fold-1e7-stride", recipe{"fold", 1e7, "--shape stride"}, nil, nil},
	{"fold-1e7-mural", recipe{"fold", 1e7, "--shape mural"}, nil, nil},
}

// peakWorkloads are the study's sheets, for peak memory. Bitset is left out where it refuses the sheet.
func peakWorkloads() (loads []processWorkload) {
	for _, sheet := range []string{"puzzle", "puzzle --merge 0.5", "puzzle --repeat 7", "puzzle --order rows", "mural", "clustered", "stride", "sparse"} {
		impls := slices.DeleteFunc(foldhex.FoldImpls(), func(impl string) bool {
			return impl == "bitset" && !strings.HasPrefix(sheet, "puzzle") && sheet != "mural"
		})
		name := strings.NewReplacer(" --", "-", " ", "-").Replace(sheet)
		loads = append(loads, processWorkload{name, recipe{"fold", 1e6, "--shape " + sheet}, impls, nil})
	}
	return loads
}

func spaceAfterCommas(text []byte) []byte { return bytes.ReplaceAll(text, []byte(","), []byte(", ")) }

// A process is one program on one file.
type process struct {
	name   string // of its benchmark
	file   string
	args   []string
	passes int            // in each round, whose sample is their median
	want   map[string]any // the answer file, or nil if the program prints no answer
	runs   [][]peakrss.Usage
}

// measureProcesses times whole commands on files in the page cache, and checks every answer.
func (w *workspace) measureProcesses(ctx context.Context, out *results.Writer, benchmark string, loads []processWorkload) error {
	if err := w.buildCommands(ctx); err != nil {
		return err
	}
	cobra, err := w.build(ctx, w.root, "./internal/tools/results/emptycobra", cobraName)
	if err != nil {
		return err
	}
	fmt.Fprintln(w.log, "generating")
	var lastFile string
	schedule := rounds.Schedule[*process]{
		Rounds: 1 + w.rounds, // The first warms up.
		Measure: func(ctx context.Context, p *process, round int) error {
			// The system may have dropped the file from its cache since the last round.
			if p.file != lastFile {
				if _, err := run(ctx, w.dir, ddCommand(p.file)...); err != nil {
					return err
				}
				lastFile = p.file
			}
			return p.measure(ctx, round)
		},
		Due: func(group []*process, _, passes int) bool { return passes < group[0].passes },
		Prepare: func(_ context.Context, round int) error {
			_, err := fmt.Fprintf(w.log, "round %d of %d\n", round, w.rounds)
			return err
		},
	}
	for _, load := range loads {
		group, err := w.prepareProcesses(ctx, benchmark, load, cobra)
		if err != nil {
			return err
		}
		schedule.Groups = append(schedule.Groups, group)
	}
	if _, err := schedule.Run(ctx); err != nil {
		return err
	}
	w.writeHeader(ctx, out, "scripts/results.sh "+strings.ToLower(benchmark))
	for _, p := range slices.Concat(schedule.Groups...) {
		p.write(out)
	}
	return nil
}

func (w *workspace) prepareProcesses(ctx context.Context, benchmark string, load processWorkload, cobra string) ([]*process, error) {
	file, err := w.generate(ctx, load.name, load.recipe)
	if err == nil && load.respell != nil {
		err = rewrite(file, load.respell)
	}
	if err != nil {
		return nil, err
	}
	var want map[string]any
	answer, err := os.ReadFile(answerFile(file))
	if err := errors.Join(err, json.Unmarshal(answer, &want)); err != nil {
		return nil, err
	}
	commands := map[string][]string{
		oursName:      {w.foldhex, load.puzzle, "--json", file},
		oneThreadName: {w.foldhex, load.puzzle, "--json", "--threads", "1", file},
		releaseName:   {w.release, load.puzzle, "--json", file},
		genName:       append(w.genCommand(load.recipe), "-o", os.DevNull),
		ddName:        ddCommand(file),
		cobraName:     {cobra},
	}
	for _, impl := range foldhex.FoldImpls() {
		commands[impl] = []string{w.foldhex, "fold", "--json", "--impl", impl, file}
	}
	impls, passes := load.others, 1
	if benchmark == "Process" {
		impls = slices.Concat([]string{oursName, ddName}, impls)
		if load.size <= 1e6 { // One start of a process is too short a sample.
			passes = 15
		}
	}
	var group []*process
	for _, impl := range impls {
		p := &process{name: benchmark + "/workload=" + load.name + "/impl=" + impl, file: file, args: commands[impl], passes: passes, want: want}
		if impl == ddName || impl == cobraName {
			p.want = nil
		}
		if p.args[0] != "" {
			group = append(group, p)
		}
	}
	return group, nil
}

func ddCommand(file string) []string {
	return []string{"dd", "if=" + file, "bs=262144", "of=" + os.DevNull}
}

// rewrite changes a file and flushes it, so that no write to the disk falls into a timed round.
func rewrite(name string, change func([]byte) []byte) error {
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(name, change(text))
}

func (p *process) measure(ctx context.Context, round int) error {
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, p.args[0], p.args[1:]...)
	cmd.Stdout, cmd.Stderr = &output, &output // gen prints its answer to standard error
	defer command.Isolate(cmd)()
	usage, err := peakrss.Measure(cmd)
	switch {
	case err != nil:
		return err
	case usage.Failure != "":
		return fmt.Errorf("%s: %s\n%s", strings.Join(p.args, " "), usage.Failure, &output)
	case p.want != nil && !sameAnswer(output.Bytes(), p.want):
		return fmt.Errorf("%s: wrong answer %.200s", strings.Join(p.args, " "), &output)
	}
	if round == len(p.runs) {
		p.runs = append(p.runs, nil)
	}
	p.runs[round] = append(p.runs[round], usage)
	return nil
}

func sameAnswer(output []byte, want map[string]any) bool {
	var got map[string]any
	return json.Unmarshal(output, &got) == nil && !slices.ContainsFunc([]string{"part1", "part2", "dots", "steps", "origin", "picture"},
		func(key string) bool { return !reflect.DeepEqual(got[key], want[key]) })
}

func (p *process) write(out *results.Writer) {
	timed := p.runs[1:]
	// A median of just the peaks that were high enough to measure would be too high.
	hasPeaks := !slices.ContainsFunc(slices.Concat(timed...), func(u peakrss.Usage) bool { return u.Peak == 0 })
	for _, runs := range timed {
		slices.SortFunc(runs, func(a, b peakrss.Usage) int { return cmp.Compare(a.Elapsed, b.Elapsed) })
		median := runs[len(runs)/2]
		values := []results.Value{{Value: float64(median.Elapsed.Nanoseconds()), Unit: "ns/op"}}
		if hasPeaks {
			values = append(values, results.Value{Value: float64(median.Peak), Unit: peakUnit})
		}
		out.Result(p.name, len(runs), values...)
	}
}
