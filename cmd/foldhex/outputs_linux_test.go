package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// An outputFlag is a flag that names a file to write, or a folder to write files in.
type outputFlag struct {
	command, flag string
	args          string // the rest of a quick call; IN is its input
	input         string // the sandbox's file that serves as IN
	file          string // a file that it writes, given the flag's value "out/" or this name
	content       string // a piece of that file
	status        int
	endless       string // arguments in place of args, with which it would never finish
}

var outputFlags = []outputFlag{
	{command: "fold", flag: "image", args: "IN", input: "sheet.txt", file: "out.svg", content: "</svg>", endless: "stuck"},
	{command: "hex", flag: "image", args: "IN", input: "walk.txt", file: "out.png", content: "IEND", endless: "stuck"},
	{command: "gen fold", flag: "output", args: "--dots 99", file: "out.txt", content: "fold along", endless: "--dots 1e12"},
	{command: "gen hex", flag: "output", args: "--steps 99", file: "out.txt", content: "n,", endless: "--steps 1e12"},
	{command: "report", flag: "plot", args: "IN", input: "times.txt", file: "out.svg", content: "</svg>", endless: "stuck"},
	{command: "race fold", flag: "output", args: "--rounds 1 --impl auto IN", input: "sheet.txt", file: "out.txt", content: "BenchmarkFold", endless: "--rounds 100000"},
	{command: "race hex", flag: "output", args: "--rounds 1 --impl auto IN", input: "walk.txt", file: "out.txt", content: "BenchmarkHex", endless: "--rounds 100000"},
	{command: "race fold", flag: "plot", args: "--rounds 1 --impl auto --dots 100,200", file: "out.svg", content: "</svg>", endless: "--rounds 100000"},
	{command: "race hex", flag: "plot", args: "--rounds 1 --impl auto --steps 10,20", file: "out.svg", content: "</svg>", endless: "--rounds 100000"},
	{command: "check fold", flag: "save", args: "--tier real -- echo 0", file: "out/fold/real-puzzle-1.txt", content: "fold along", status: 1},
	{command: "check hex", flag: "save", args: "--tier real -- echo 0", file: "out/hex/real-puzzle-1.txt", content: "\n", status: 1},
	{command: "bench", flag: "output", args: quickRounds, file: "out.txt", content: "BenchmarkSum", endless: "--rounds 100000"},
	{command: "bench", flag: "plot", args: quickRounds, file: "out.svg", content: "</svg>", endless: "--rounds 100000"},
	{command: "ab", flag: "output", args: "--all " + quickRounds, file: "out/new.txt", content: "BenchmarkSum", status: 1, endless: "--all --rounds 100000"}, // too few rounds to pass
}

const quickRounds = "--rounds 1 --benchtime 1x"

func (f outputFlag) buildsGo() bool    { return f.command == "ab" || f.command == "bench" }
func (f outputFlag) takesFolder() bool { return strings.Contains(f.file, "/") }

// call returns a command line that writes f.file, below the given folder.
func (f outputFlag) call(folder, args string) string {
	value, _, _ := strings.Cut(f.file, "/")
	return "exec foldhex " + f.command + " --" + f.flag + " " + folder + value + " " + strings.ReplaceAll(args, "IN", f.input)
}

func TestEveryOutputFlagIsTried(t *testing.T) {
	writes := regexp.MustCompile(`(?i)^(out\w*|plot|image|save|\w*profile|log|trace):|\b(write|save|keep|store|draw)s?\b`)
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		command := strings.TrimPrefix(cmd.CommandPath(), "foldhex ")
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			takesPath := slices.Contains([]string{"string", "stringArray", "stringSlice", "file"}, flag.Value.Type())
			isOutput := takesPath && writes.MatchString(flag.Name+": "+flag.Usage) && flag.Name != "filter"
			listed := slices.ContainsFunc(outputFlags, func(f outputFlag) bool { return f.command == command && f.flag == flag.Name })
			if isOutput != listed {
				t.Errorf("%s --%s: it looks like an output flag: %t; it is in outputFlags: %t", command, flag.Name, isOutput, listed)
			}
		})
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(newRootCommand())
}

func TestOutputRules(t *testing.T) {
	rules := map[string]func(sandbox, outputFlag){
		"input is refused":          inputIsRefused,
		"unwritable is refused":     unwritableIsRefused,
		"replaced through a link":   replacedThroughLink,
		"dangling link is followed": danglingLinkIsFollowed,
		"stdout is added to":        stdoutIsAddedTo,
		"full device is an error":   fullDeviceIsAnError,
	}
	for _, f := range outputFlags {
		for name, rule := range rules {
			t.Run(f.command+" --"+f.flag+"/"+name, func(t *testing.T) {
				t.Parallel()
				s := newSandbox(t)
				if f.buildsGo() {
					s.commit()
				}
				s.must(os.MkdirAll(filepath.Dir(s.path(f.file)), 0o777))
				rule(s, f)
			})
		}
	}
}

func TestRaceKeepsAllThatItReads(t *testing.T) {
	s := newSandbox(t)
	s.write("solve.sh", "echo 2 2")
	s.write("club.toml", "[[solver]]\nname = 'a'\nrun = 'sh solve.sh'\n")
	s.must(os.Symlink("club.toml", s.path("club.svg")))
	for _, args := range []string{
		"walk.txt -o walk.json",
		"--solver 'a=sh solve.sh' -o solve.sh",
		"--roster club.toml -o solve.sh",
		"--roster club.toml --plot club.svg",
		"-o both.svg --plot both.svg",
		"-o race.txt.gz",
	} {
		s.expectRefusal("foldhex race hex --rounds 1 "+args, statusUsage, "name another output")
	}
}

// expectRefusal runs a command that must fail, say why, and change no file.
func (s sandbox) expectRefusal(line string, wantStatus int, wantText string) {
	s.Helper()
	before := s.snapshot()
	if status, out := s.run(line); status != wantStatus || !strings.Contains(out, wantText) {
		s.Errorf("%s: status %d, want %d and %q in:\n%s", line, status, wantStatus, wantText, out)
	}
	if diff := cmp.Diff(before, s.snapshot()); diff != "" {
		s.Errorf("%s changed files:\n%s", line, diff)
	}
}

// expectOutput runs a command that must leave f's content in the named file, and nothing temporary.
func (s sandbox) expectOutput(line string, f outputFlag, name string) {
	s.Helper()
	if status, out := s.run(line); status != f.status || !strings.Contains(s.read(name), f.content) {
		s.Errorf("%s: status %d, and %s holds %.80q:\n%s", line, status, name, s.read(name), out)
	}
	for left := range s.snapshot() {
		if strings.HasPrefix(left, "tmp/") || strings.Contains(left, ".foldhex-") {
			s.Errorf("%s left %s", line, left)
		}
	}
}

func inputIsRefused(s sandbox, f outputFlag) {
	if f.buildsGo() {
		s.must(os.Symlink(s.path("sum_test.go"), s.path(f.file)))
		s.expectRefusal(f.call("", f.args), statusUsage, "would overwrite the input")
	}
	if f.input == "" {
		return // The command is given no file to read.
	}
	for _, link := range []func(string, string) error{os.Symlink, os.Link} {
		s.must(link(s.path(f.input), s.path(f.file)))
		s.expectRefusal(f.call("", f.args), statusUsage, "would overwrite the input")
		if !strings.HasPrefix(f.command, "race") { // which does not read standard input
			s.expectRefusal(f.call("", "- <"+f.input), statusUsage, "standard input")
		}
		s.must(os.Remove(s.path(f.file)))
	}
	s.must(os.Rename(s.path(f.input), s.path(f.file)))
	f.input = f.file
	s.expectRefusal(f.call("./", f.args), statusUsage, "would overwrite the input")
}

// unwritableIsRefused uses work that never ends, so a refusal has to come first.
func unwritableIsRefused(s sandbox, f outputFlag) {
	args := f.endless
	if args == "" {
		args = f.args
	}
	s.must(syscall.Mkfifo(s.path("stuck"), 0o600))
	const limit = "ulimit -f 10000; " // in case the endless work starts
	if !f.takesFolder() {             // A missing folder of outputs is made.
		s.expectRefusal(limit+f.call("missing/", args), statusFailed, "no such file")
	}
	s.expectRefusal(limit+f.call("walk.txt/", args), statusFailed, "not a directory")
	s.must(os.WriteFile(s.path(f.file), []byte("precious"), 0o444))
	s.expectRefusal(limit+f.call("", args), statusFailed, "read-only")
}

func replacedThroughLink(s sandbox, f outputFlag) {
	s.write("target", "old")
	s.must(os.Symlink(s.path("target"), s.path(f.file)), os.Link(s.path("target"), s.path("old-name")))
	s.expectOutput(f.call("", f.args), f, "target")
	if got := s.read("old-name"); got != "old" {
		s.Errorf("the old file was written to, not replaced: it holds %.80q", got)
	}
}

func danglingLinkIsFollowed(s sandbox, f outputFlag) {
	s.must(os.Symlink(s.path("target"), s.path(f.file)))
	s.expectOutput(f.call("", f.args), f, "target")
}

func stdoutIsAddedTo(s sandbox, f outputFlag) {
	s.write("log", "earlier\n")
	s.must(os.Symlink("/dev/stdout", s.path(f.file))) // Some flags insist on an extension.
	s.expectOutput(f.call("", f.args)+" >>log", f, "log")
	if got := s.read("log"); !strings.HasPrefix(got, "earlier\n") {
		s.Errorf("the log now starts with %.80q", got)
	}
}

func fullDeviceIsAnError(s sandbox, f outputFlag) {
	s.must(os.Symlink("/dev/full", s.path(f.file)))
	s.expectRefusal(f.call("", f.args), statusFailed, "no space left")
}
