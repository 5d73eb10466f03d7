package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

// quickCases are the cases that every run of the tests includes. Most guard against a false pass.
var quickCases = []string{
	"reach-cold-branch-escapes",
	"reach-never-executed",
	"reach-variable",
	"repo-base-does-not-build",
	"repo-base-moved-on",
	"repo-benchmark-made-lighter",
	"repo-benchmark-needs-new-code",
	"repo-change-in-nested-module",
	"repo-file-read-late",
	"repo-generator-changed",
	"repo-generator-prepared",
	"repo-only-docs",
	"repo-package-moved",
}

// TestABCases runs the archives in testdata/cases/ab. An archive's files in base/ are committed on main,
// and those in main/ on top of that. A branch forks from the first commit, and change/ is written over
// its working tree. The archive's header says what to run, and what must come out:
//
//	run      the arguments of foldhex
//	before   a shell command to run first; $CASE_HOME is a scratch folder that holds the checkout
//	env      a variable to set
//	status   the exit status, or several joined by "or"
//	says     a text in the output
//	verdict  [PACKAGE] NAME [UNIT] = VERDICT
//	seconds  a generous limit on two idle cores, which no test checks
//
// A full run takes each case as it stands, one at a time, and needs an idle machine.
// Any other run takes the quick cases, all at once, and judges them on allocations.
func TestABCases(t *testing.T) {
	files, err := filepath.Glob("testdata/cases/ab/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	if !fullRun() {
		files = nil
		for _, name := range quickCases {
			files = append(files, "testdata/cases/ab/"+name+".txtar")
		}
	}
	scripts := t.TempDir()
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		c := abCase{map[string][]string{}, archive.Files}
		for line := range strings.Lines(string(archive.Comment)) {
			key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
			c.header[key] = append(c.header[key], value)
		}
		if !fullRun() {
			c.judgeOnAllocations()
		}
		if err := os.WriteFile(filepath.Join(scripts, filepath.Base(file)), c.script(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if fullRun() {
		testscript.RunT(oneAtATime{t}, scriptParams(scripts))
	} else {
		testscript.Run(t, scriptParams(scripts))
	}
}

type abCase struct {
	header map[string][]string
	files  []txtar.File
}

// judgeOnAllocations makes each step of the cases' common loop allocate. A count of allocations
// then stands for the time, and two short rounds decide it however busy the machine is.
func (c abCase) judgeOnAllocations() {
	const step = "x ^= x >> 29"
	for i, file := range c.files {
		c.files[i].Data = bytes.ReplaceAll(file.Data, []byte(step), []byte(step+"; _ = make([]byte, 64+x%2)"))
	}
	// A collection allocates a little, and only counts that never vary are decided in two rounds.
	c.header["env"] = append(c.header["env"], "GOGC=off", "GOMEMLIMIT=512MiB")
	c.header["run"][0] += " --filter=.unit:allocs/op --rounds=2 --benchtime=20x --explain=none"
	for i, verdict := range c.header["verdict"] {
		if !strings.Contains(verdict, "/op = ") {
			c.header["verdict"][i] = strings.Replace(verdict, " = ", " allocs/op = ", 1)
		}
	}
}

// script translates the case for testscript.
func (c abCase) script() []byte {
	var script bytes.Buffer
	line := func(format string, args ...any) { fmt.Fprintf(&script, format+"\n", args...) }
	quote := func(word string) string { return "'" + strings.ReplaceAll(word, "'", "''") + "'" }

	line("[!builds] skip")
	line("env CASE_HOME=$WORK")
	line("mkdir main change\nmv base repo\ncd repo\ncommit base")
	line("exec cp -R ../main/. .\ncommit main")
	line("exec git switch -qc topic main^\nexec cp -R ../change/. .")
	for _, variable := range c.header["env"] {
		line("env %s", quote(variable))
	}
	for _, command := range c.header["before"] {
		line("exec sh -ec %s", quote(command))
	}
	statuses := strings.ReplaceAll(c.header["status"][0], " or ", ",")
	line("# Run the case.\nclean %s foldhex %s --format=json", statuses, c.header["run"][0])
	for _, verdict := range c.header["verdict"] {
		line("verdict %s", quote(verdict))
	}
	line("cp stdout $WORK/stdout.txt\ncp stderr $WORK/stderr.txt")
	for _, text := range c.header["says"] {
		line("exec cat $WORK/stdout.txt $WORK/stderr.txt")
		line("stdout %s", quote(regexp.QuoteMeta(text)))
	}
	return txtar.Format(&txtar.Archive{Comment: script.Bytes(), Files: c.files})
}

// oneAtATime keeps testscript from running its scripts in parallel.
type oneAtATime struct{ *testing.T }

func (oneAtATime) Parallel()     {}
func (oneAtATime) Verbose() bool { return testing.Verbose() }

func (t oneAtATime) Run(name string, script func(testscript.T)) {
	t.T.Run(name, func(t *testing.T) { script(oneAtATime{t}) })
}
