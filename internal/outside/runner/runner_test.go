package runner

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
)

func run(t *testing.T, c Command) Result {
	t.Helper()
	result, err := c.Run(t.Context(), []byte("n,s\n"))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestInputArrives(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, c := range map[string]Command{
		"stdin":        {Args: solverArgs("stdin")},
		"path":         {Args: solverArgs("consume", "{}")},
		"fixed name":   {Args: solverArgs("consume", "input.txt"), InputName: "input.txt"},
		"in a folder":  {Args: solverArgs("consume", "data/11.txt"), InputName: "data/11.txt"},
		"in a parent":  {Args: solverArgs("consume", "../../in"), InputName: "../../in"},
		"no shell too": {Args: solverArgs("stdin", ">", "out", ";", "$HOME")},
	} {
		for range 2 { // the second run must not see that the first emptied its file
			if got := run(t, c); got.Ending != Finished || string(got.Stdout) != "n,s\n" {
				t.Errorf("%s: got %+v", name, got)
			}
		}
	}
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("left %v in the caller's folder", left)
	}
}

func TestScratchFolderKeepsPathsWorking(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	if err := errors.Join(
		os.WriteFile("solve.py", nil, 0o600),
		os.WriteFile("input.txt", nil, 0o600),
		os.Mkdir("day11", 0o700),
	); err != nil {
		t.Fatal(err)
	}
	self := solverArgs("")[0]
	c := Command{Args: []string{self, "solve.py", "day11", "./day11", "input.txt", "--in={}"}, InputName: "input.txt"}
	got, err := c.resolve("IN")
	want := []string{self, filepath.Join(dir, "solve.py"), "day11", filepath.Join(dir, "day11"), "input.txt", "--in=IN"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestEndings(t *testing.T) {
	got := run(t, Command{Args: solverArgs("fail", "oops")})
	if got.Ending != Failed || got.Failure != "exit status 3" || string(got.Stderr) != "oops\n" {
		t.Errorf("crash: got %+v", got)
	}
	if got := run(t, Command{Args: solverArgs("sleep"), Timeout: time.Millisecond}); got.Ending != TimedOut {
		t.Errorf("timeout: got %+v", got)
	}
	if got := run(t, Command{Args: solverArgs("flood")}); got.Ending != Flooded || len(got.Stdout) != MaxOutput {
		t.Errorf("flood: got ending %d and %d bytes", got.Ending, len(got.Stdout))
	}
}

func TestCrashesAreToldFromChosenStatuses(t *testing.T) {
	for failure, want := range map[string]bool{
		"": false, "exit status 1": false, "exit status 101": false, "exit status 255": false,
		"exit status 0xffffffff": false,
		"exit status 127":        true, "exit status 139": true, "exit status 0xc0000005": true,
	} {
		if got := crashed(command.Usage{Failure: failure}); got != want {
			t.Errorf("%q: crashed = %v", failure, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, c := range map[string]Command{
		"empty":          {},
		"not found":      {Args: []string{"no-such-solver"}},
		"separate words": {Args: []string{"python3 solve.py"}},
		"relative path":  {Args: solverArgs("stdin"), InputName: ".."},
	} {
		if err := c.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestInputNames(t *testing.T) {
	for name, valid := range map[string]bool{
		"in": true, ".in": true, "a..b": true, "../../a/in": true, "a/../../in": true,
		".": false, "./": false, "..": false, "../..": false, "a/..": false, t.TempDir(): false,
	} {
		if err := ValidateInputName(name); (err == nil) != valid {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestCancelIsNoVerdict(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := (Command{Args: solverArgs("sleep")}).Run(ctx, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestPeakMemoryIsTheSolversOwn(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("memory is measured on Linux only")
	}
	const mib = 1 << 20
	ballast := slices.Repeat([]byte{1}, 200*mib)
	small := run(t, Command{Args: []string{"true"}})
	if small.Peak != 0 || small.Below == 0 || small.Below > 50*mib {
		t.Errorf(
			"true: peak %d, bound %d; want only a bound, far below this process's 200 MiB",
			small.Peak,
			small.Below,
		)
	}
	// The race detector's shadow memory may triple what is held.
	if held := run(t, Command{Args: solverArgs("hold", "40")}); held.Peak < 40*mib || held.Peak > 180*mib {
		t.Errorf("holding 40 MiB: peak %d", held.Peak)
	}
	runtime.KeepAlive(ballast)
}
