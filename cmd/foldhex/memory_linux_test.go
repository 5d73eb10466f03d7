//go:build !race

// The race detector multiplies a program's memory.

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/paper"
)

// writeLargeInput returns the name of a file with what write gives.
func writeLargeInput(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	f, err := os.Create(filepath.Join(t.TempDir(), "sheet.txt"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	w := bufio.NewWriterSize(f, 1<<20)
	if err := write(w); err != nil || w.Flush() != nil {
		t.Fatal(err, w.Flush())
	}
	return f.Name()
}

// foldInShell runs a script with the input's name as $1, and returns its output and its peak memory.
func foldInShell(t *testing.T, script, input string, stdin io.Reader) (answer paper.Answer, stderr string, peak int64) {
	t.Helper()
	var out, errs bytes.Buffer
	spools := t.TempDir()
	usage, err := command.Command{
		Args: []string{"sh", "-c", script, "sh", input}, Env: []string{"TMPDIR=" + spools},
		Stdin: stdin, Stdout: &out, Stderr: &errs,
	}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if usage.Failure == "" {
		if err := json.Unmarshal(out.Bytes(), &answer); err != nil {
			t.Fatal(err)
		}
	}
	if left, err := os.ReadDir(spools); err != nil || len(left) > 0 {
		t.Errorf("%s: left %v behind; error %v", script, left, err)
	}
	return answer, errs.String(), max(usage.Peak, usage.Below)
}

// A pipe cannot be read twice, so fold must spool this many dots to stay within its least limit.
func TestFoldStaysWithinItsMemoryOnAPipe(t *testing.T) {
	if testing.Short() {
		t.Skip("it spools 64 MB")
	}
	t.Parallel()
	const limit = 128 << 20
	pipe, generator := io.Pipe()
	defer pipe.Close()
	wanted := make(chan paper.Answer, 1)
	go func() {
		want, err := inputs.FoldRecipe{Shape: "sparse", Dots: 8e6}.Write(t.Context(), generator)
		generator.CloseWithError(err)
		wanted <- want
	}()
	got, stderr, peak := foldInShell(t, "foldhex fold --json --max-memory 128MiB --threads 64", "", pipe)
	pipe.Close()
	if want := <-wanted; !got.Equal(want) || peak > limit {
		t.Errorf("got %d dots in %d bytes, want %d within %d\n%s", got.Part1, peak, want.Part1, limit, stderr)
	}
}

func TestFoldStaysWithinItsMemory(t *testing.T) {
	if !fullRun() {
		t.Skip("it writes 870 MB; set FOLDHEX_FULL=1")
	}
	var want paper.Answer
	input := writeLargeInput(t, func(w io.Writer) (err error) {
		want, err = inputs.FoldRecipe{Shape: "sparse", Dots: 5e7}.Write(t.Context(), w)
		return err
	})
	for script, limit := range map[string]int64{
		`foldhex fold --json --max-memory 128MiB "$1"`:                    128 << 20,
		`cat "$1" | foldhex fold --json --max-memory 128MiB --threads 64`: 128 << 20,
		`ulimit -d 400000; foldhex fold --json "$1"`:                      400000 << 10,
		`foldhex fold --json --threads 64 "$1"`:                           64e6 + 20*5e7,
	} {
		if got, stderr, peak := foldInShell(t, script, input, nil); !got.Equal(want) || peak > limit {
			t.Errorf("%s: got %d dots in %d bytes, want %d within %d\n%s",
				script, got.Part1, peak, want.Part1, limit, stderr)
		}
	}
	for script, message := range map[string]string{
		`ulimit -d 400000; foldhex fold --impl sorted "$1"`:             "too large",
		`cat "$1" | foldhex fold --impl map --max-memory 128MiB`:        "too large",
		`cat "$1" | (ulimit -f 1000; foldhex fold --max-memory 128MiB)`: "temporary folder",
	} {
		_, stderr, _ := foldInShell(t, script, input, nil)
		if !strings.Contains(stderr, message) || strings.Contains(stderr, "goroutine") {
			t.Errorf("%s: got %q, want %q", script, stderr, message)
		}
	}
}

func TestASquareInRowOrderTakesOnlyItsGrid(t *testing.T) {
	if !fullRun() {
		t.Skip("it writes 150 MB; set FOLDHEX_FULL=1")
	}
	const side = 4000
	input := writeLargeInput(t, func(w io.Writer) error {
		for i := range side * side {
			fmt.Fprintf(w, "%d,%d\n", i%side, i/side)
		}
		_, err := fmt.Fprintln(w, "fold along x=2000")
		return err
	})
	const limit = 64e6 + side*side/8
	got, stderr, peak := foldInShell(t, `foldhex fold --json --threads 64 "$1"`, input, nil)
	if got.Part1 != 2001*side || peak > limit {
		t.Errorf("got %d dots in %d bytes, want %d within %.0f\n%s", got.Part1, peak, 2001*side, limit, stderr)
	}
}

// How much address space the C library takes depends on the timing of threads, so a full run repeats each case.
func TestFoldUnderALimitOnAddressSpace(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes 17 MB")
	}
	t.Parallel()
	repeats := 1
	if fullRun() {
		repeats = 5
	}
	var want paper.Answer
	input := writeLargeInput(t, func(w io.Writer) (err error) {
		want, err = inputs.FoldRecipe{Shape: "sparse", Dots: 1e6}.Write(t.Context(), w)
		return err
	})
	for range repeats {
		for _, impl := range []string{"auto", "sorted"} {
			script := `ulimit -v 1700000; GOMAXPROCS=2 foldhex fold --json --impl ` + impl + ` "$1"`
			if got, stderr, _ := foldInShell(t, script, input, nil); !got.Equal(want) {
				t.Fatalf("%s: got %d dots, want %d\n%s", script, got.Part1, want.Part1, stderr)
			}
		}
	}
}
