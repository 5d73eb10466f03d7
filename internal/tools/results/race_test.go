//go:build unix

package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPeerTablesCanBeRenewed(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the command")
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
	write("fold/a.txt", "0,0\r\n2,0\r\n\r\nfold along x=1\r\n")
	write("hex/a.txt", "\ufeffne,ne,s")
	race := peerRace{root: "../../..", realInputs: dir, rounds: 2, divisor: 1e4, log: io.Discard}

	// The stand-in for a peer is the command itself, which lies in the race's working folder.
	race.adapter = write("it's right", "#!/bin/sh\nexec ./foldhex race $1 --serve auto\n")
	text, err := race.measure(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	page := pageOf(t, "peer", map[string]string{"peer-new.txt": string(text)})
	if strings.Contains(page, absent) || strings.Count(page, "cube: ") != 3 || !strings.Contains(page, "portable") {
		t.Errorf("the table is not complete:\n%s", page)
	}
	if got, want := strings.Count(string(text), "# round "), strings.Count(string(text), "\nBenchmark"); got != want {
		t.Errorf("%d of %d samples kept their round:\n%s", got, want, text)
	}

	race.adapter = write("guess", "#!/bin/sh\nwhile read -r path; do echo 1000 7 A; done\n")
	if _, err := race.measure(t.Context()); err == nil || !strings.Contains(err.Error(), "part 1 is 7") {
		t.Errorf("a wrong peer gives the error %v", err)
	}
}
