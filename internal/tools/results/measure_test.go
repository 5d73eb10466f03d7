//go:build unix

package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// pageOf measures small inputs once, and returns the tables that the raw text gives.
func pageOf(t *testing.T, args []string, names ...string) (string, error) {
	t.Helper()
	if testing.Short() {
		t.Skip("builds the command")
	}
	w := &workspace{root: "../../..", rounds: 1, divisor: 1e4, log: io.Discard}
	text, err := w.measure(t.Context(), args)
	if err != nil {
		return "", err
	}
	var page string
	for _, name := range names {
		page += "<!-- table: " + name + " -->\n<!-- end -->\n"
	}
	files, err := generate(tree(page, string(text)))
	return string(files[pageName]), err
}

func TestProcessTablesCanBeRenewed(t *testing.T) {
	page, err := pageOf(t, []string{"process"}, "process", "process-ratios", "generator")
	if err != nil || strings.Contains(page, missing) {
		t.Fatalf("%v\n%s", err, page)
	}
	for _, c := range comparisons {
		if c.overProgram != releaseName && !strings.Contains(page, "| "+c.title+" | "+c.file+" |") {
			t.Errorf("no row for %+v in\n%s", c, page)
		}
	}
}

func TestPeakTableCanBeRenewed(t *testing.T) {
	page, err := pageOf(t, []string{"peak"}, "study-peak")
	if err != nil || !strings.Contains(page, "roaring") || !strings.Contains(page, "puzzle-repeat-7") {
		t.Errorf("%v\n%s", err, page)
	}
}

func TestPeerTablesCanBeRenewed(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
		return path
	}
	write("fold/a.txt", "0,0\r\n2,0\r\n\r\nfold along x=1\r\n")
	write("hex/a.txt", "\ufeffne,ne,s")
	// The stand-in for a peer is the command itself, which lies in the race's working folder.
	right := write("it's right", "#!/bin/sh\nexec ./foldhex race $1 --serve auto\n")
	page, err := pageOf(t, []string{"peer", right, dir}, "peer", "peer-readable")
	if err != nil || strings.Count(page, "hex-1e8-orbit") != 2 || !strings.Contains(page, "portable") || !strings.Contains(page, "cube") {
		t.Errorf("%v\n%s", err, page)
	}
	wrong := write("guess", "#!/bin/sh\nwhile read -r path; do echo 1000 7 A; done\n")
	if _, err := pageOf(t, []string{"peer", wrong, dir}); err == nil || !strings.Contains(err.Error(), "wrong") {
		t.Errorf("a wrong peer gives the error %v", err)
	}
}

func TestAWrongAnswerIsNotTimed(t *testing.T) {
	p := &process{args: []string{"echo", `{"part1": 2, "part2": 3, "steps": 6}`}, want: map[string]any{"part1": 2.0, "part2": 4.0, "steps": 6.0}}
	if err := p.measure(t.Context(), 0); err == nil || !strings.Contains(err.Error(), "wrong answer") || len(p.runs) > 0 {
		t.Errorf("got %v and %d runs", err, len(p.runs))
	}
}
