package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/measure/rounds"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A workspace is a scratch folder with the programs and inputs of one measurement.
type workspace struct {
	root, dir string // the repository, and the scratch folder
	rounds    int
	base      string // the revision to compare with; may be empty
	divisor   int64  // of every large input's size; more than 1 only in tests
	log       io.Writer

	foldhex, release string // the programs; release is empty without a base
}

// run runs a program in dir, and returns its standard output. A failure's error quotes both outputs.
func run(ctx context.Context, dir string, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 5*time.Second
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", strings.Join(args, " "), err, &stdout, &stderr)
	}
	return strings.TrimSpace(stdout.String()), nil
}

// build compiles a package of the module in dir. Every program is built this way, as go install would.
func (w *workspace) build(ctx context.Context, dir, pkg, name string) (string, error) {
	program := filepath.Join(w.dir, name)
	_, err := run(ctx, dir, "go", "build", "-o", program, pkg)
	return program, err
}

// buildCommands builds foldhex from the working tree and from the base.
func (w *workspace) buildCommands(ctx context.Context) (err error) {
	fmt.Fprintln(w.log, "building")
	if w.foldhex, err = w.build(ctx, w.root, "./cmd/foldhex", "foldhex"); err != nil || w.base == "" {
		return err
	}
	tree := filepath.Join(w.dir, "base")
	if err := os.Mkdir(tree, 0o700); err != nil {
		return err
	}
	if _, err := run(ctx, w.root, "git", "archive", "-o", tree+".tar", "--end-of-options", w.base); err != nil {
		return err
	}
	if _, err := run(ctx, tree, "tar", "-xf", tree+".tar"); err != nil {
		return err
	}
	w.release, err = w.build(ctx, tree, "./cmd/foldhex", "release")
	return err
}

// A recipe is a generated input.
type recipe struct {
	puzzle string
	size   int64
	flags  string // further ones for gen
}

func (w *workspace) genCommand(r recipe) []string {
	unit, size := "--dots", r.size
	if r.puzzle == "hex" {
		unit = "--steps"
	}
	if size >= 1e6 {
		size /= w.divisor
	}
	return append([]string{w.foldhex, "gen", r.puzzle, unit, fmt.Sprint(size), "--seed", "1"}, strings.Fields(r.flags)...)
}

// generate writes an input and its answer file, and returns the input's path.
func (w *workspace) generate(ctx context.Context, name string, r recipe) (string, error) {
	path := filepath.Join(w.dir, name+".txt")
	_, err := run(ctx, w.dir, append(w.genCommand(r), "-o", path)...)
	return path, err
}

func answerFile(input string) string { return strings.TrimSuffix(input, ".txt") + ".json" }

// writeHeader says where and how the raw text was made.
func (w *workspace) writeHeader(ctx context.Context, out *results.Writer, command string) {
	commit, err := run(ctx, w.root, "git", "rev-parse", "--short", "HEAD")
	if err != nil {
		commit = "unknown"
	} else if changed, _ := run(ctx, w.root, "git", "status", "--porcelain", "--", ".", ":!"+rawDir, ":!*.md"); changed != "" {
		commit += "-dirty"
	}
	out.Config("date", time.Now().UTC().Format(time.DateOnly))
	out.Config("commit", commit)
	out.Config("base", w.base)
	out.Config("command", command)
	for _, line := range rounds.Machine(runtime.Version()) {
		out.Config(line.Key, string(line.Value))
	}
}
