package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func setTempDir(t *testing.T, dir string) {
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir) // Windows
}

func checkRecording(t *testing.T, input io.Reader, want string) {
	t.Helper()
	recorded, err := record(input)
	if err != nil {
		t.Fatal(err)
	}
	defer recorded.close()
	first, firstErr := io.ReadAll(recorded.first)
	_, seekErr := recorded.text.Seek(recorded.start, io.SeekStart)
	again, againErr := io.ReadAll(recorded.text)
	if err := errors.Join(firstErr, seekErr, againErr); err != nil || string(first) != want || string(again) != want {
		t.Errorf("read %d bytes and then %d, want %d; error %v", len(first), len(again), len(want), err)
	}
}

func TestRecordingOfAStreamLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	setTempDir(t, dir)
	for _, size := range []int{0, maxRecordedInMemory - 1, maxRecordedInMemory, 2*maxRecordedInMemory + 1} {
		text := strings.Repeat("1,23\n", size)[:size]
		checkRecording(t, strings.NewReader(text), text)
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left %v behind (%v)", left, err)
	}
}

func TestOnlyALongStreamNeedsTheTemporaryFolder(t *testing.T) {
	dir, long := t.TempDir(), strings.Repeat("1,2\n", maxRecordedInMemory)
	setTempDir(t, filepath.Join(dir, "missing"))
	checkRecording(t, strings.NewReader("1,2\n"), "1,2\n")
	if _, err := record(strings.NewReader(long)); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v, want the missing folder", err)
	}

	const readBefore = "another program has read this line\n"
	file, err := os.Create(filepath.Join(dir, "sheet.txt"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	_, writeErr := file.WriteString(readBefore + long)
	_, seekErr := file.Seek(int64(len(readBefore)), io.SeekStart)
	if err := errors.Join(writeErr, seekErr); err != nil {
		t.Fatal(err)
	}
	checkRecording(t, file, long)
}
