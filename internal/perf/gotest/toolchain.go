// Package gotest builds, lists, runs and profiles the test binaries of Go packages.
//
// It does what go test -bench does, with the same flags, environment and working
// folder, but it starts a process for each run of each benchmark function. A benchmark
// that panics, exits or hangs then costs only itself.
package gotest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// Options says how to call the go command, and which benchmarks to run.
type Options struct {
	// Dir is the absolute folder in which patterns and flags are understood.
	Dir string
	// Scratch is a folder for binaries and temporary files, which the caller removes.
	Scratch string
	// Flags are flags of go build.
	Flags []string
	// Unset and Env change the environment of the go command and of the benchmarks.
	Unset, Env []string
	// Copy is set if Dir lies in a copy of the user's files.
	Copy *Copy
	// Waiting is told what each process is for, and returns what to call when it has ended.
	Waiting func(what string) (done func())

	TestFlags
}

// A Copy tells how the paths in the user's flags carry over to a copy of their files.
type Copy struct {
	// From is the folder in which the user typed the flags.
	From string
	// Root is the copy's top folder, and Original that of the user's files.
	Root, Original string
	// Path returns the place in the copy for an absolute path, or the path if it has none.
	Path func(string) string
}

// TestFlags are the flags of go test that select benchmarks and say how they run.
// Where one is empty, its value in GOFLAGS holds, and then the default of go test.
type TestFlags struct {
	Bench, Skip, Benchtime, CPU string
	Short                       bool
	// Args are passed to the test binary as they are.
	Args []string
	// Timeout limits the time that a benchmark may take to give a result, beyond -benchtime.
	Timeout time.Duration
}

// A Toolchain calls one go command with one set of flags.
type Toolchain struct {
	Options
	// Version is the version of Go, such as "go1.26.1".
	Version string
	// Length is the value of -benchtime that holds.
	Length Benchtime

	goCommand, goroot string
	buildFlags        []flag   // from GOFLAGS and then from the options
	testArgs          []string // the flags of the test binary that every run gets
	launcher          []string // the value of -exec
	cpus              []int    // holds just 0 for the default of GOMAXPROCS
	commandLine       []string // the import paths that Packages has matched so far
	binaries          int
}

// New finds the go command on the PATH of the options, and reads its GOFLAGS.
func New(ctx context.Context, o Options) (*Toolchain, error) {
	t := &Toolchain{Options: o}
	t.Copy = cmp.Or(t.Copy, &Copy{From: t.Dir, Path: filepath.Clean})
	settings, err := t.readSettings(ctx)
	if err != nil {
		return nil, err
	}
	t.goroot, t.Version = settings["GOROOT"], settings["GOVERSION"]
	return t, t.readFlags(settings["GOFLAGS"])
}

// Workspace returns the value of GOWORK in a folder: a go.work file, "off", or nothing.
func Workspace(ctx context.Context, dir string, env []string) (string, error) {
	t := Toolchain{Options: Options{Dir: dir, Env: env, Scratch: os.TempDir()}}
	settings, err := t.readSettings(ctx)
	return settings["GOWORK"], err
}

// Sources lists the files that the go command would build for some packages, so that
// no output replaces one. A pattern that is wrong is left for the experiment to report.
func Sources(ctx context.Context, patterns []string) []string {
	dir, _ := os.Getwd()
	t := Toolchain{Options: Options{Dir: dir, Scratch: os.TempDir()}} // Listing makes no temporary file.
	if _, err := t.readSettings(ctx); err != nil {
		return nil
	}
	return lists.Flat(patterns, func(pattern string) []string {
		packages, _ := t.Packages(ctx, pattern)
		return lists.Flat(packages, func(p Package) []string { return p.Sources })
	})
}

func (t *Toolchain) readSettings(ctx context.Context) (settings map[string]string, err error) {
	if t.goCommand, err = lookGo(t.getenv("PATH")); err != nil {
		return nil, err
	}
	text, err := t.goIn(Place{Dir: t.Dir}, "env", "-json", "GOFLAGS", "GOROOT", "GOVERSION", "GOWORK").Output(ctx)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal([]byte(text), &settings)
	return settings, err
}

// lookGo searches a PATH, which may differ from that of this process.
func lookGo(path string) (string, error) {
	for _, dir := range filepath.SplitList(path) {
		if name, err := filepath.Abs(filepath.Join(dir, "go")); err == nil && dir != "" {
			if found, err := exec.LookPath(name); err == nil {
				return found, nil
			}
		}
	}
	return "", fmt.Errorf("found no go command in the PATH %q", path)
}

func (t *Toolchain) getenv(name string) string {
	for _, setting := range slices.Backward(t.Env) {
		if value, ok := strings.CutPrefix(setting, name+"="); ok {
			return value
		}
	}
	return os.Getenv(name)
}

// A Place is where the go command runs.
type Place struct {
	Dir string
	// NoWorkspace is for a module that the go.work file above it does not use.
	NoWorkspace bool
}

func (t *Toolchain) goIn(at Place, args ...string) command.Command {
	env := slices.Concat(tempEnv(t.Scratch), t.Env)
	if at.NoWorkspace {
		env = append(env, "GOWORK=off")
	}
	return command.Command{Args: append([]string{t.goCommand}, args...), Dir: at.Dir, Unset: t.Unset, Env: env}
}

// tempEnv directs a process's temporary files to a folder, since a process that is killed removes none.
func tempEnv(dir string) []string {
	return []string{"TMPDIR=" + dir, "TMP=" + dir, "GOTMPDIR=" + dir}
}
