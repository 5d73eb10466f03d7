package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A peerWorkload is one race. A recipe of no size stands for the real inputs.
type peerWorkload struct {
	name string
	recipe
	threads  int    // for auto; everything else has one
	readable string // the other implementations that take part
}

var peerWorkloads = []peerWorkload{
	{"fold-real", recipe{puzzle: "fold"}, 1, "sorted,bitset"},
	{"fold-1e7-grid", recipe{"fold", 1e7, "--area 3e8"}, 2, "sorted,bitset"},
	{"fold-1e7-wide", recipe{"fold", 1e7, "--area 1e15"}, 2, "sorted"},
	{"hex-real", recipe{puzzle: "hex"}, 1, "cube"},
	{"hex-1e8-uniform", recipe{"hex", 1e8, "--shape uniform"}, 1, "cube"},
	{"hex-1e8-drift", recipe{"hex", 1e8, "--shape drift"}, 1, "cube"},
	{"hex-1e8-orbit", recipe{"hex", 1e8, "--shape orbit"}, 1, "cube"},
}

// measurePeer runs foldhex race --self-timed on each workload, and joins the results.
// The adapter takes the puzzle's name as its argument, and realDir has a folder of inputs for each puzzle.
func (w *workspace) measurePeer(ctx context.Context, out *results.Writer, adapter, realDir string) error {
	adapter, err := filepath.Abs(adapter)
	if err != nil {
		return err
	}
	realInputs := map[string][]string{}
	for _, puzzle := range []string{"fold", "hex"} {
		if realInputs[puzzle], err = w.copyAsPlainText(filepath.Join(realDir, puzzle)); err != nil {
			return err
		}
	}
	if err := w.buildCommands(ctx); err != nil {
		return err
	}
	withKernel, err := w.build(ctx, w.root, "./internal/tools/results/withkernel", "withkernel")
	if err != nil {
		return err
	}
	w.writeHeader(ctx, out, "scripts/results.sh peer ADAPTER INPUTS")
	for _, load := range peerWorkloads {
		fmt.Fprintln(w.log, "racing on", load.name)
		files := realInputs[load.puzzle]
		if load.size > 0 {
			file, err := w.generate(ctx, "large-"+load.puzzle, load.recipe)
			if err != nil {
				return err
			}
			files = []string{file}
		}
		raw := filepath.Join(w.dir, load.name+".out")
		if _, err := run(ctx, w.dir, append(w.raceCommand(load, adapter, withKernel, raw), files...)...); err != nil {
			return err
		}
		if err := copyResults(out, raw, "Peer/workload="+load.name); err != nil {
			return err
		}
	}
	return nil
}

// raceCommand enters the peer, the readable implementations, auto on each kernel, and the release.
func (w *workspace) raceCommand(load peerWorkload, adapter, withKernel, output string) []string {
	args := []string{
		"env", "GOMAXPROCS=1", w.foldhex, "race", load.puzzle, "--impl", load.readable, "--rounds", fmt.Sprint(w.rounds),
		"--timeout", "5m", "-o", output, "--self-timed", fmt.Sprintf("peer=%s %s", judge.ShellWords(adapter), load.puzzle),
	}
	enter := func(name, command string) {
		args = append(args, "--self-timed", fmt.Sprintf("%s=env GOMAXPROCS=%d %s", name, load.threads, command))
	}
	for _, kernel := range foldhex.Kernels() {
		enter(kernel, fmt.Sprintf("%s %s %s", judge.ShellWords(withKernel), load.puzzle, kernel))
	}
	if w.release != "" {
		enter(releaseName, fmt.Sprintf("%s race %s --serve auto", judge.ShellWords(w.release), load.puzzle))
	}
	return args
}

// copyAsPlainText copies a folder's inputs without byte order marks and carriage returns,
// which other solvers seldom accept. The race takes their answers from the plain reference.
func (w *workspace) copyAsPlainText(dir string) (copies []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".txt" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
			return nil, err
		}
		name := filepath.Join(w.dir, filepath.Base(dir)+"-"+entry.Name())
		if err := os.WriteFile(name, bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), 0o600); err != nil {
			return nil, err
		}
		copies = append(copies, name)
	}
	if len(copies) == 0 {
		return nil, fmt.Errorf("%s holds no input named NAME.txt", dir)
	}
	return copies, nil
}

// copyResults copies a race's results under another name, and keeps their implementations.
func copyResults(out *results.Writer, file, name string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	records := benchfmt.NewReader(bytes.NewReader(text), file)
	for records.Scan() {
		switch r := records.Result().(type) {
		case *benchfmt.SyntaxError:
			return r
		case *benchfmt.Result:
			var values []results.Value
			for _, v := range r.Values {
				if v.OrigUnit != "" {
					v.Value, v.Unit = v.OrigValue, v.OrigUnit
				}
				values = append(values, results.Value{Value: v.Value, Unit: v.Unit})
			}
			_, impl, _ := strings.Cut(r.Name.String(), "/impl=")
			out.Result(name+"/impl="+impl, r.Iters, values...)
		}
	}
	return records.Err()
}
