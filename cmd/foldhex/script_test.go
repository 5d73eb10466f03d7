package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
)

// scriptCommands are what scripts can call besides testscript's own commands.
var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"status":  scriptCommand("N[,N...] PROGRAM ARG...", 2, expectStatus),
	"clean":   scriptCommand("N[,N...] PROGRAM ARG...", 2, expectCleanRun),
	"commit":  scriptCommand("SUBJECT [VARIABLE]", 1, commitAll),
	"replace": scriptCommand("FILE OLD NEW", 3, replaceInFile),
	"verdict": scriptCommand("'[PACKAGE] NAME [UNIT] = VERDICT'", 1, expectVerdict),
	"changes": scriptCommand("['NAME [UNIT] = VERDICT'...]", 0, expectChanges),
}

func scriptCommand(
	usage string, minArgs int, run func(*testscript.TestScript, []string),
) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < minArgs {
			ts.Fatalf("this command cannot be negated, and takes %s", usage)
		}
		run(ts, args)
	}
}

// expectStatus runs a program, which must exit with one of the given statuses.
func expectStatus(ts *testscript.TestScript, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if !slices.Contains(strings.Split(args[0], ","), strconv.Itoa(got)) {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// expectCleanRun is expectStatus for a program that must write nothing
// into the checkout, which is $WORK/repo, and leave no temporary file.
func expectCleanRun(ts *testscript.TestScript, args []string) {
	before := watchedFiles(ts)
	expectStatus(ts, args)
	if diff := cmp.Diff(before, watchedFiles(ts)); diff != "" {
		ts.Fatalf("files changed:\n%.2000s", diff)
	}
}

// watchedFiles describes all that the checkout and the temporary folder hold.
func watchedFiles(ts *testscript.TestScript) map[string]string {
	files := map[string]string{}
	describe := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			files[name] = "folder"
			return err
		}
		info, err := entry.Info()
		if err == nil {
			files[name] = fmt.Sprint(info.Mode(), info.Size(), info.ModTime())
		}
		return err
	}
	for _, folder := range []string{"repo", ".tmp"} {
		ts.Check(filepath.WalkDir(filepath.Join(ts.Getenv("WORK"), folder), describe))
	}
	return files
}

// commitAll commits all of $WORK/repo, which the first call makes a repository with the branch main.
// It can store the commit's hash in a variable.
func commitAll(ts *testscript.TestScript, args []string) {
	const script = `cd "$WORK/repo"; test -d .git || git init -qb main
		git add -A; git commit -q --allow-empty -m "$0"; git rev-parse HEAD`
	ts.Check(ts.Exec("sh", "-ec", script, args[0]))
	if len(args) > 1 {
		ts.Setenv(args[1], strings.TrimSpace(ts.ReadFile("stdout")))
	}
}

// replaceInFile replaces a text wherever it occurs in a file, which must hold it.
func replaceInFile(ts *testscript.TestScript, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o666))
}

// A resultRow is one result in the JSON of ab and gate.
type resultRow struct{ Package, Name, Unit, Verdict string }

// String returns "NAME UNIT = VERDICT", with no unit for a time.
func (row resultRow) String() string {
	return strings.TrimSuffix(row.Name+" "+row.Unit, " sec/op") + " = " + row.Verdict
}

// printedResults decodes what the last program printed.
func printedResults(ts *testscript.TestScript) []resultRow {
	var comparison struct{ Results []resultRow }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &comparison))
	return comparison.Results
}

// expectVerdict looks for one verdict among those that were printed.
func expectVerdict(ts *testscript.TestScript, args []string) {
	rows := printedResults(ts)
	for _, row := range rows {
		if args[0] == row.String() || args[0] == row.Package+" "+row.String() {
			return
		}
	}
	ts.Fatalf("got the verdicts %q", rows)
}

// expectChanges takes all the verdicts other than "same" that must have been printed, in any order.
func expectChanges(ts *testscript.TestScript, want []string) {
	var got []string
	for _, row := range printedResults(ts) {
		if row.Verdict != "same" {
			got = append(got, row.String())
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		ts.Fatalf("got the changes %q", got)
	}
}
