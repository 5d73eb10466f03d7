package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A peerRace runs "foldhex race --self-timed" on each workload.
type peerRace struct {
	// root is the repository, and dir the scratch folder for programs and inputs.
	root, dir string
	// adapter is the peer's program, which takes the puzzle's name as its argument.
	adapter string
	// realInputs has a folder of inputs for each puzzle.
	realInputs string
	rounds     int
	// divisor shrinks the generated inputs. It is more than 1 only in tests.
	divisor int64
	log     io.Writer
}

// measure returns the raw text of all workloads. A wrong answer or a failed run is an error.
func (r peerRace) measure(ctx context.Context) (_ []byte, err error) {
	if r.adapter, err = filepath.Abs(r.adapter); err != nil {
		return nil, err
	}
	if r.dir, err = os.MkdirTemp("", "foldhex-results-"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(r.dir)
	realInputs := map[string][]string{}
	for _, puzzle := range []string{"fold", "hex"} {
		if realInputs[puzzle], err = r.copyAsPlainText(filepath.Join(r.realInputs, puzzle)); err != nil {
			return nil, err
		}
	}
	if _, err := r.inRoot(ctx, "go", "build", "-o", r.dir, "./cmd/foldhex", "./internal/tools/results/withkernel"); err != nil {
		return nil, err
	}
	var text bytes.Buffer
	out := results.NewWriter(&text)
	r.writeHeader(ctx, out)
	for _, w := range workloads {
		fmt.Fprintln(r.log, "racing on", w.name)
		if err := r.race(ctx, out, w, realInputs[w.puzzle]); err != nil {
			return nil, fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return text.Bytes(), out.Err()
}

// race enters the peer, a readable implementation, and auto on each kernel of this CPU.
func (r peerRace) race(ctx context.Context, out *results.Writer, w workload, inputs []string) error {
	if w.size > 0 {
		inputs = []string{"generated.txt"}
		unit := map[string]string{"fold": "dots", "hex": "steps"}[w.puzzle]
		if err := r.foldhex(ctx, "gen", w.puzzle, fmt.Sprintf("--%s=%d", unit, w.size/r.divisor), w.genFlag, "--seed=1", "-o", inputs[0]); err != nil {
			return err
		}
	}
	raw := w.name + ".out"
	args := []string{
		"race", w.puzzle, "--impl", w.readable, "--rounds", strconv.Itoa(r.rounds), "--timeout=5m", "-o", raw,
		"--self-timed", fmt.Sprintf("%s=%s %s", peerName, render.ShellWords(r.adapter), w.puzzle),
	}
	withKernel := render.ShellWords(filepath.Join(r.dir, "withkernel"))
	for _, kernel := range foldhex.Kernels() {
		args = append(args, "--self-timed", fmt.Sprintf("%s=%s %s %[1]s %[4]d", kernel, withKernel, w.puzzle, w.threads))
	}
	if err := r.foldhex(ctx, append(args, inputs...)...); err != nil {
		return err
	}
	file, err := readRaw(os.DirFS(r.dir), raw)
	if err != nil {
		return err
	}
	for _, b := range file.Benchmarks {
		for _, sample := range b.Runs {
			out.Round(sample.Round.Experiment, sample.Round.Number)
			out.Result(w.caseName()+"/impl="+implOf(b), sample.Iterations, sample.Values...)
		}
	}
	return nil
}

// foldhex runs the command in the scratch folder. The solvers that it starts
// inherit GOMAXPROCS=1, so that Go's collector gets no core that the peer lacks.
func (r peerRace) foldhex(ctx context.Context, args ...string) error {
	args = append([]string{filepath.Join(r.dir, "foldhex")}, args...)
	_, err := command.Command{Args: args, Dir: r.dir, Env: []string{"GOMAXPROCS=1"}, Interrupt: true}.Output(ctx)
	return err
}

// inRoot runs a tool in the repository, and returns what it prints.
func (r peerRace) inRoot(ctx context.Context, args ...string) (string, error) {
	output, err := command.Command{Args: args, Dir: r.root}.Output(ctx)
	return strings.TrimSpace(output), err
}

// writeHeader says where and how the raw text was made.
func (r peerRace) writeHeader(ctx context.Context, out *results.Writer) {
	commit, err := r.inRoot(ctx, "git", "rev-parse", "--short", "HEAD")
	if err != nil {
		commit = "unknown"
	} else if changed, _ := r.inRoot(ctx, "git", "status", "--porcelain", "--", ".", ":!"+rawDir, ":!*.md"); changed != "" {
		commit += "-dirty"
	}
	run.WriteMachine(out)
	out.Config("go", runtime.Version())
	out.Config("date", time.Now().UTC().Format(time.DateOnly))
	out.Config("commit", commit)
	out.Config("command", fmt.Sprintf("scripts/results.sh --rounds %d peer ADAPTER INPUTS", r.rounds))
}

// copyAsPlainText copies a folder's inputs without byte order marks and carriage returns,
// which other solvers seldom accept. The race takes their answers from the plain reference.
func (r peerRace) copyAsPlainText(dir string) (copies []string, err error) {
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
		name := filepath.Join(r.dir, filepath.Base(dir)+"-"+entry.Name())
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
