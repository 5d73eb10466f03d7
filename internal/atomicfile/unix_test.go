//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestLinksAreFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("deep/er", 0o777), os.WriteFile("old", nil, 0o666),
		os.Symlink("old", "to-old"), os.Symlink("new", "dangling"),
		os.Symlink("deep/second", "first"), os.Symlink("end", "deep/second"),
		os.Symlink("deep/er", "folder"), os.Symlink("../up", "deep/er/link"))
	for link, file := range map[string]string{
		"to-old": "old", "dangling": "new", "first": "deep/end", "folder/link": "deep/up",
	} {
		must(t, WriteBytes(link, []byte(link)))
		if _, err := os.Readlink(link); err != nil || content(file) != link {
			t.Errorf("%s: %v, and %s holds %q", link, err, file, content(file))
		}
	}
}

func TestPermissionsAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, mode := range []fs.FileMode{0o600, 0o777} {
		must(t, os.WriteFile("out", nil, 0o600), os.Chmod("out", mode), WriteBytes("out", nil))
		if info, err := os.Stat("out"); err != nil || info.Mode() != mode {
			t.Errorf("%v became %v (%v)", mode, info.Mode(), err)
		}
	}
}

func TestCheckFindsConflicts(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("in", nil, 0o666), os.WriteFile("other", nil, 0o666), os.Link("in", "hard"),
		os.Symlink("in", "soft"), os.Symlink(".", "here"), os.Symlink("new", "dangling"))
	for call, conflict := range map[string]bool{
		"in < in": true, "./in < other in": true, "hard < in": true, "soft < in": true,
		"in < soft": true, "here/in < in": true,
		"new new <": true, "new here/new <": true, "dangling new <": true, "in hard <": true,
		"other < in": false, "new newer < in missing": false, "/dev/null /dev/null < /dev/null": false,
	} {
		outputs, inputs, _ := strings.Cut(call, "<")
		err := Check(strings.Fields(outputs), strings.Fields(inputs))
		if errors.Is(err, ErrConflict) != conflict || !conflict && err != nil {
			t.Errorf("%s: %v", call, err)
		}
	}
	if got, want := listing(), "dangling hard here in other soft"; got != want {
		t.Errorf("the folder holds %s, want %s", got, want)
	}
}

func TestCheckRefusesWhatCannotBeWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("locked", nil, 0o444), os.Symlink("loop", "loop"), os.Symlink("missing/out", "dangling"))
	own, err := os.Create("own")
	must(t, err)
	defer own.Close()
	for name, want := range map[string]string{
		"locked": "read-only", "missing/out": "no such file", "missing/": "no such file", "dangling": "no such file",
		".": "is a directory", "locked/out": "not a directory", "loop": "too many levels",
		fmt.Sprint("/dev/fd/", own.Fd()): "bad file descriptor", // The caller did not pass it.
	} {
		err := Check([]string{name}, nil)
		if err == nil || !strings.Contains(err.Error(), name+": ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestDescriptorKeepsItsPosition(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	must(t, err)
	defer log.Close()
	inherited, err := unix.Dup(int(log.Fd())) // unlike Go's own, not close-on-exec
	must(t, err)
	defer unix.Close(inherited)
	must(t, os.Symlink(fmt.Sprint("/dev/fd/", inherited), "link"))

	fmt.Fprint(log, "before ")
	must(t, Check([]string{"link"}, nil), WriteBytes("link", []byte("output")))
	fmt.Fprint(log, " after")
	if got := content("log"); got != "before output after" || !InPlace("link") {
		t.Errorf("the log holds %q", got)
	}
}

func TestPipeIsOpenedOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600), Check([]string{"pipe"}, nil)) // It has no reader yet.
	written := make(chan error)
	go func() { written <- WriteBytes("pipe", []byte("text")) }()
	pipe, err := os.Open("pipe")
	must(t, err)
	defer pipe.Close()
	got, err := io.ReadAll(pipe)
	if must(t, err, <-written); string(got) != "text" {
		t.Errorf("read %q", got)
	}
}
