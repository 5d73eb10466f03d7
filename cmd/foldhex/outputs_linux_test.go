package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// An outputFlag is a flag that names a file to write, or a folder to write files in.
type outputFlag struct {
	command, flag string
	file, content string // a file that it writes, given this name or its folder, and a piece of that file
	args          string // the rest of a quick call, which the input follows
	endless       string // arguments in place of args, with which it would never finish
	input         string // one of sandboxFiles
	status        int
}

const (
	quickRace   = "--rounds 1 --impl auto "
	quickRounds = "--rounds 1 --benchtime 1x"
	manyRounds  = "--rounds 100000"
	wrongSolver = "--tier real -- echo 0"
)

var outputFlags = []outputFlag{
	{"fold", "image", "out.svg", "</svg>", "", "stuck", "sheet.txt", 0},
	{"hex", "image", "out.png", "IEND", "", "stuck", "walk.txt", 0},
	{"gen fold", "output", "out.txt", "fold along", "--dots 99", "--dots 1e12", "", 0},
	{"gen hex", "output", "out.txt", "n,", "--steps 99", "--steps 1e12", "", 0},
	{"report", "plot", "out.svg", "</svg>", "", "stuck", "times.txt", 0},
	{"race fold", "output", "out.txt", "BenchmarkFold", quickRace, manyRounds, "sheet.txt", 0},
	{"race hex", "output", "out.txt", "BenchmarkHex", quickRace, manyRounds, "walk.txt", 0},
	{"race fold", "plot", "out.svg", "</svg>", quickRace + "--dots 100,200", manyRounds, "", 0},
	{"race hex", "plot", "out.svg", "</svg>", quickRace + "--steps 10,20", manyRounds, "", 0},
	{"check fold", "save", "out/fold/real-puzzle-1.txt", "fold along", wrongSolver, "", "", 1},
	{"check hex", "save", "out/hex/real-puzzle-1.txt", "\n", wrongSolver, "", "", 1},
	{"bench", "output", "out.txt", "BenchmarkSum", quickRounds, manyRounds, "", 0},
	{"bench", "plot", "out.svg", "</svg>", quickRounds, manyRounds, "", 0},
	// One round is too few for ab to pass.
	{"ab", "output", "out/new.txt", "BenchmarkSum", "--all " + quickRounds, "--all " + manyRounds, "", 1},
}

func TestEveryOutputFlagIsTried(t *testing.T) {
	writes := regexp.MustCompile(
		`(?i)^(out\w*|plot|image|save|\w*profile|log|trace):|\b(write|save|keep|store|draw)s?\b`)
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		command := strings.TrimPrefix(cmd.CommandPath(), "foldhex ")
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			takesPath := slices.Contains([]string{"string", "stringArray", "stringSlice", "file"}, flag.Value.Type())
			isOutput := takesPath && writes.MatchString(flag.Name+": "+flag.Usage) && flag.Name != "filter"
			listed := slices.ContainsFunc(outputFlags, func(f outputFlag) bool {
				return f.command == command && f.flag == flag.Name
			})
			if isOutput != listed {
				t.Errorf("%s --%s: it looks like an output: %t; it is listed: %t", command, flag.Name, isOutput, listed)
			}
		})
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(newRootCommand())
}

// TestOutputRules holds every output flag to each rule in testdata/outputs.
func TestOutputRules(t *testing.T) {
	for _, f := range outputFlags {
		t.Run(f.command+" --"+f.flag, func(t *testing.T) {
			t.Parallel()
			params := scriptParams("testdata/outputs")
			params.Setup = f.setUp
			params.Condition = f.condition
			testscript.Run(t, params)
		})
	}
}

// setUp fills $WORK/repo, and describes the flag in variables. A call is $FLAG $VALUE $ARGS.
func (f outputFlag) setUp(env *testscript.Env) error {
	env.Cd = filepath.Join(env.WorkDir, "repo")
	if err := os.MkdirAll(filepath.Dir(filepath.Join(env.Cd, f.file)), 0o777); err != nil {
		return err
	}
	for name, text := range sandboxFiles {
		if err := os.WriteFile(filepath.Join(env.Cd, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	value, _, _ := strings.Cut(f.file, "/")
	env.Vars = append(env.Vars, "FLAG=foldhex "+f.command+" --"+f.flag, "VALUE="+value, "FILE="+f.file,
		"OPTIONS="+f.args, "INPUT="+f.input, "ARGS="+f.args+" "+f.input, "ENDLESS="+cmp.Or(f.endless, f.args),
		"CONTENT="+f.content, "STATUS="+strconv.Itoa(f.status))
	return setUpScript(env)
}

// condition adds these to the usual conditions of scripts:
//
//	[go]      the command builds the Go package in its folder
//	[input]   it reads $INPUT
//	[stdin]   it can read standard input instead
//	[folder]  the flag names a folder
func (f outputFlag) condition(name string) (bool, error) {
	switch name {
	case "go":
		return f.command == "ab" || f.command == "bench", nil
	case "input":
		return f.input != "", nil
	case "stdin":
		return !strings.HasPrefix(f.command, "race"), nil
	case "folder":
		return strings.Contains(f.file, "/"), nil
	}
	return scriptCondition(name)
}
