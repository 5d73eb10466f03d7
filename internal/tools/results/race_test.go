//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain lets the test binary stand in for the command, which a race starts as each built-in solver.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "serve" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestPeerTablesCanBeRenewed(t *testing.T) {
	if testing.Short() {
		t.Skip("starts the test binary many times")
	}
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
	write("fold/a.txt", "0,0\n2,0\n\nfold along x=1\n")
	write("hex/a.txt", "ne,ne,s")
	race := peerRace{realInputs: dir, rounds: 1}

	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("SELF", self)
	race.adapter = write("it's right", "#!/bin/sh\nexec \"$SELF\" serve $1 auto portable 1\n")
	var raw strings.Builder
	for _, w := range workloads {
		w.size = 1000
		if err := race.run(t.Context(), &raw, w); err != nil {
			t.Fatal(err)
		}
	}
	text := raw.String()
	page := pageOf(t, "table: peer", map[string]string{peerFile: text})
	if strings.Contains(page, absent) || strings.Count(page, "packed: ") != 3 || !strings.Contains(page, "portable") {
		t.Errorf("the table is not complete:\n%s", page)
	}
	if got := strings.Count(text, "# round "); got != len(workloads) {
		t.Errorf("%d of %d races kept their round:\n%s", got, len(workloads), text)
	}
	if strings.Contains(text, "peak") {
		t.Errorf("a self-timed run has a peak memory:\n%s", text)
	}

	race.adapter = write("small", "#!/bin/sh\nwhile read -r path; do echo 1000 2 2; done\n")
	if err := race.run(t.Context(), &raw, workloads[3]); err != nil {
		t.Errorf("a peer too small for its memory to be measured gives the error %v", err)
	}

	race.adapter = write("guess", "#!/bin/sh\nwhile read -r path; do echo 1000 7 A; done\n")
	if err := race.run(t.Context(), &raw, workloads[0]); err == nil || !strings.Contains(err.Error(), "part 1 is 7") {
		t.Errorf("a wrong peer gives the error %v", err)
	}
}
