package atomicfile

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestFileIsWholeOrUntouched(t *testing.T) {
	folder := t.TempDir()
	name := filepath.Join(folder, "out.txt")
	for _, step := range []struct {
		text string
		err  error
		want string
	}{{"first", nil, "first"}, {"half", errors.New("disk full"), "first"}, {"second", nil, "second"}} {
		err := Write(name, func(w io.Writer) error {
			_, err := io.WriteString(w, step.text)
			return errors.Join(err, step.err)
		})
		got, _ := os.ReadFile(name)
		files, _ := os.ReadDir(folder)
		if !errors.Is(err, step.err) || string(got) != step.want || len(files) != 1 {
			t.Errorf("writing %q: error %v, content %q, files %v", step.text, err, got, files)
		}
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func content(name string) string {
	data, _ := os.ReadFile(name)
	return string(data)
}

// listing names the files in the working directory, hidden ones too.
func listing() string {
	names, _ := filepath.Glob("*")
	return strings.Join(names, " ")
}

func TestAllAreFlushedBeforeAnyIsRenamed(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Cleanup(func() { syncFile, rename = (*os.File).Sync, os.Rename })
	diskFull := errors.New("disk full")
	for _, test := range []struct {
		secondSync    error
		calls, remain string
	}{{diskFull, "sync sync", ""}, {nil, "sync sync rename rename", "a b"}} {
		var calls []string
		syncFile = func(*os.File) error {
			if calls = append(calls, "sync"); len(calls) == 2 {
				return test.secondSync
			}
			return nil
		}
		rename = func(from, to string) error {
			calls = append(calls, "rename")
			return os.Rename(from, to)
		}
		err := WriteTexts([]string{"a", "b"}, nil, nil)
		if !errors.Is(err, test.secondSync) || strings.Join(calls, " ") != test.calls || listing() != test.remain {
			t.Errorf("got %v after %q, and the files %q; want %+v", err, calls, listing(), test)
		}
	}
}

func TestExitRemovesUnfinishedFiles(t *testing.T) {
	const variable, status = "ATOMICFILE_TEST_OUTPUT", 7
	if name := os.Getenv(variable); name != "" {
		must(t, Write(name, func(io.Writer) error {
			Exit(status)
			return nil
		}))
	}
	self, err := os.Executable()
	must(t, err)
	t.Chdir(t.TempDir())
	t.Setenv(variable, "out")
	child := exec.CommandContext(t.Context(), self, "-test.run=^"+t.Name()+"$")
	if out, err := child.CombinedOutput(); child.ProcessState.ExitCode() != status || listing() != "" {
		t.Errorf("%v, leaving %q\n%s", err, listing(), out)
	}
}
