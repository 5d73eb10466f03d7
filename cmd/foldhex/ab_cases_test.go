//go:build unix

package main

import (
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// shortFlags shorten the cases whose cost takes some time to show. The others get 20 ms a run.
// scripts/trials.sh runs the costs under default flags.
var shortFlags = map[string][]string{
	"cost-allocs-near-whole": {"--benchtime=10000x", "--units=allocs/op,B/op"},
	"cost-cache-added":       {"--benchtime=200000x"},
	"cost-cache-fills":       {"--benchtime=700000x"},
	"cost-ignores-b-n":       {"--benchtime=100ms"},
	"cost-lazy-table":        {"--benchtime=100ms", "--threshold=20", "--allow-undecided", "--rounds=6"},
	"cost-one-port":          {"--benchtime=120ms"},
	"cost-rare-flush":        {"--benchtime=100000x"},
	"cost-stall":             {"--benchtime=20x"},
}

// TestABCases runs each archive in testdata/cases/ab. Its files in base/ are committed on main,
// and those in main/ on top of that. A branch forks from the first commit, and change/ is
// written over its working tree. The archive's comment says what to run, and what must come out.
func TestABCases(t *testing.T) {
	names, err := filepath.Glob("testdata/cases/ab/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, file := range names {
		name := strings.TrimSuffix(filepath.Base(file), ".txtar")
		t.Run(name, func(t *testing.T) {
			if name == "cost-lock-added" || name == "cost-split-over-cores" {
				t.Skip("it needs two idle cores; TestABAlternatesWhatNeedsAllCores covers the choice that it depends on")
			}
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			flags := shortFlags[name]
			if flags == nil {
				flags = []string{"--benchtime=20ms"}
			}
			runABCase(newRepo(t), archive, flags)
		})
	}
}

func runABCase(r repo, archive *txtar.Archive, flags []string) {
	header := map[string][]string{}
	for line := range strings.Lines(string(archive.Comment)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		header[key] = append(header[key], value)
	}
	for _, part := range []string{"base/", "main/", "change/"} {
		for _, file := range archive.Files {
			if name, ok := strings.CutPrefix(file.Name, part); ok {
				r.write(name, string(file.Data))
			}
		}
		if part != "change/" {
			r.commit(part)
		}
		if part == "main/" {
			r.shell("git switch -qc topic main^")
		}
	}
	r.env = append(r.env, header["env"]...)
	r.shell(strings.Join(header["before"], "\n"))
	status, _ := strconv.Atoi(header["status"][0])
	args := slices.Concat([]string{"foldhex"}, strings.Fields(header["run"][0]), flags, []string{"--explain=none", "--format=json"})
	before := r.state()
	got := r.comparison(r.expect(status, strings.Join(header["says"], ""), args...))
	for _, want := range header["verdict"] {
		if !slices.ContainsFunc(got.Results, func(row resultRow) bool {
			return slices.Contains([]string{row.key(), row.Package + " " + row.key()}, want)
		}) {
			r.Errorf("got %v, want %s", got.Results, want)
		}
	}
	if r.state() != before {
		r.Error("the checkout changed")
	}
}

// A benchmark that asks for every core must not be held to half of them, whatever else the machine is doing.
func TestABAlternatesWhatNeedsAllCores(t *testing.T) {
	if runtime.GOMAXPROCS(0) < 2 {
		t.Skip("needs two cores")
	}
	r := newRepo(t)
	r.write("go.mod", "module m\n\ngo 1.24\n")
	r.write("m_test.go", `package m
import "testing"
func BenchmarkWork(b *testing.B) { b.RunParallel(func(pb *testing.PB) { for pb.Next() {} }) }
`)
	r.commit("first")
	got := r.comparison(r.expect(0, "", "foldhex", "ab", "--base=.", "--benchtime=300ms", "--rounds=2", "--units=allocs/op", "--format=json"))
	if len(got.Results) == 0 || got.Results[0].Method != "alternating" {
		t.Errorf("got %+v", got)
	}
}
