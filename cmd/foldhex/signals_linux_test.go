package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"
)

// hangScript never ends. It and its child hold the named pipe "alive" open, so
// that the pipe's reader learns when they have started, and when both are gone.
const hangScript = `exec 3>"$(dirname "$0")/alive"; sleep 300 & echo $! >&3; wait`

// A longRun is a command that works until it is stopped. HANG runs hangScript.
type longRun struct {
	line string
	// start returns when the work is under way. The function that it may return
	// checks that no process is left.
	start func(sandbox, *exec.Cmd) (checkGone func())
}

var longRuns = map[string]longRun{
	"gen":          {"gen hex --steps 1e11 -o walk.txt", untilWriting},
	"fold image":   {"fold --image out.png", untilSpooling},
	"fold":         {"fold --max-memory 128MiB", untilSpooling},
	"report":       {"report - --plot out.svg", untilReading},
	"check":        {"check hex --timeout 0 --input-name in.txt -- HANG", untilHanging},
	"race":         {"race hex walk.txt --timeout 0 --solver 'a=HANG' -o out.txt", untilHanging},
	"self-timed":   {"race hex walk.txt --timeout 0 --self-timed 'a=HANG'", untilHanging},
	"roster run":   {"check hex --timeout 0 --roster run.toml", untilHanging},
	"roster build": {"race hex walk.txt --roster build.toml", untilHanging},
	"bench":        {"bench -o out.txt --plot out.svg", untilHanging},
	"ab":           {"ab --all -o out", untilHanging},
	"ab building":  {"ab --new-flags '-toolexec=\"HANG\"'", untilHanging},
}

func untilWriting(s sandbox, cmd *exec.Cmd) func() {
	s.must(cmd.Start())
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if temporary, _ := filepath.Glob(s.path(".foldhex-*")); len(temporary) == 2 {
			return nil
		}
	}
	s.Fatal("no temporary files appeared")
	return nil
}

// untilReading sends more than a pipe holds, and leaves the pipe open.
func untilReading(s sandbox, cmd *exec.Cmd) func() {
	stdin, err := cmd.StdinPipe()
	s.must(err, cmd.Start())
	_, err = stdin.Write(make([]byte, 1<<20))
	s.must(err)
	return nil
}

// untilSpooling sends dots until the process has a temporary file open.
func untilSpooling(s sandbox, cmd *exec.Cmd) func() {
	stdin, err := cmd.StdinPipe()
	s.must(err, cmd.Start())
	dots := strings.Repeat("1,2\n", 1<<18)
	for range 100 {
		_, err = io.WriteString(stdin, dots)
		s.must(err)
		descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", cmd.Process.Pid))
		for _, descriptor := range descriptors {
			if name, _ := os.Readlink(descriptor); strings.HasPrefix(name, s.path("tmp")) {
				return nil
			}
		}
	}
	s.Fatal("the dots were not spooled")
	return nil
}

func untilHanging(s sandbox, cmd *exec.Cmd) func() {
	// Holding both ends keeps the first read from ending before the script has begun.
	reader, err := os.OpenFile(s.path("alive"), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	s.must(err)
	s.Cleanup(func() { reader.Close() })
	writer, err := os.OpenFile(s.path("alive"), os.O_WRONLY, 0)
	s.must(err, cmd.Start(), reader.SetDeadline(time.Now().Add(2*time.Minute)))
	var sleeper int
	_, err = fmt.Fscanln(reader, &sleeper)
	s.must(err, writer.Close())
	return func() {
		s.must(reader.SetDeadline(time.Now().Add(10 * time.Second)))
		if _, err := io.ReadAll(reader); err != nil {
			s.Errorf("a child process is still running: %v", err)
			s.must(syscall.Kill(sleeper, syscall.SIGKILL))
		}
	}
}

// prepare returns the run's command, in a sandbox that has all it needs.
func (r longRun) prepare(t *testing.T) (sandbox, *exec.Cmd) {
	// Under nohup a child would inherit an ignored SIGHUP. A caught one gives it the default action.
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	s := newSandbox(t)
	hang := "sh " + s.path("hang.sh")
	s.write("hang.sh", hangScript)
	s.write("run.toml", fmt.Sprintf("[[solver]]\nname = 'a'\nrun = %q\n", hang))
	s.write("entry/in.txt", "")
	const embedding = "[[solver]]\nname = 'a'\ndir = 'entry'\nembeds = 'in.txt'\nbuild = %q\nrun = 'true'\n"
	s.write("build.toml", fmt.Sprintf(embedding, hang))
	s.must(syscall.Mkfifo(s.path("alive"), 0o600))
	if strings.HasPrefix(r.line, "ab ") || strings.HasPrefix(r.line, "bench ") {
		s.commit()
	}
	// The limit of 4 GB keeps a command that misses its signal from filling the disk.
	cmd := s.command("ulimit -f 8000000; exec foldhex " + strings.ReplaceAll(r.line, "HANG", hang))
	cmd.Env = append(cmd.Env, "SANDBOX_HANG=/."+s.path("hang.sh")) // Spelled so, ab does not lead it to a copy.
	return s, cmd
}

// expectCleanEnd starts the run and calls stop. Then the command must end as by
// that signal, with every file as it was and no process left.
func (r longRun) expectCleanEnd(s sandbox, cmd *exec.Cmd, sig syscall.Signal, stop func() error) {
	before := s.snapshot()
	checkGone := r.start(s, cmd)
	s.must(stop())
	if err := cmd.Wait(); shellStatus(cmd) != 128+int(sig) {
		s.Errorf("ended with %v, want status %d\n%v", err, 128+int(sig), cmd.Stderr)
	}
	if checkGone != nil {
		checkGone()
	}
	if diff := cmp.Diff(before, s.snapshot()); diff != "" {
		s.Errorf("files changed:\n%.2000s", diff)
	}
}

func TestSignalLeavesNothingBehind(t *testing.T) {
	for name, r := range longRuns {
		signals := []syscall.Signal{unix.SIGHUP, unix.SIGQUIT}
		switch name {
		case "fold": // In its first milliseconds, SIGQUIT would get Go's status.
			signals[1] = unix.SIGTERM
		case "check": // One mechanism serves all commands, so one of them tries every signal.
			signals = append(signals, unix.SIGINT, unix.SIGTERM, unix.SIGABRT, unix.SIGSYS, unix.SIGILL,
				unix.SIGTRAP, unix.SIGBUS, unix.SIGFPE, unix.SIGSEGV, unix.SIGSTKFLT)
		}
		for _, sig := range signals {
			t.Run(name+"/"+unix.SignalName(sig), func(t *testing.T) {
				t.Parallel()
				s, cmd := r.prepare(t)
				cmd.Stderr = new(strings.Builder)
				r.expectCleanEnd(s, cmd, sig, func() error {
					err := cmd.Process.Signal(sig)
					_ = cmd.Process.Signal(sig) // A repeat must not cut the clean-up short.
					return err
				})
			})
		}
	}
}

// shellStatus returns the status that a shell would report for a finished command.
// A solve too young to have caught a signal is killed by it, which looks the same there.
func shellStatus(cmd *exec.Cmd) int {
	if end := cmd.ProcessState.Sys().(syscall.WaitStatus); end.Signaled() {
		return 128 + int(end.Signal())
	}
	return cmd.ProcessState.ExitCode()
}

func TestClosedTerminalLeavesNothingBehind(t *testing.T) {
	r := longRuns["check"]
	s, cmd := r.prepare(t)
	window, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip(err)
	}
	number, err := unix.IoctlGetInt(int(window.Fd()), unix.TIOCGPTN)
	s.must(err, unix.IoctlSetPointerInt(int(window.Fd()), unix.TIOCSPTLCK, 0))
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	s.must(err)
	defer terminal.Close()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = terminal, terminal, terminal
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	r.expectCleanEnd(s, cmd, syscall.SIGHUP, window.Close)
}

func TestClosedPipeIsQuietAndNoSuccess(t *testing.T) {
	for _, line := range []string{
		"gen hex --steps 1e12", "hex walk.txt", "report times.txt",
		"check hex -- foldhex hex", "race hex walk.txt --rounds 1",
	} {
		s := newSandbox(t)
		reader, writer, err := os.Pipe()
		s.must(err, reader.Close())
		var stderr strings.Builder
		cmd := s.command("exec foldhex " + line)
		cmd.Stdout, cmd.Stderr = writer, &stderr
		before := s.snapshot()
		err = cmd.Run()
		s.must(writer.Close())
		if shellStatus(cmd) != 128+int(syscall.SIGPIPE) || strings.Contains(stderr.String(), "pipe") {
			t.Errorf("%s: ended with %v\n%s", line, err, &stderr)
		}
		if diff := cmp.Diff(before, s.snapshot()); diff != "" {
			t.Errorf("%s changed files:\n%s", line, diff)
		}
	}
}

func TestNohupIsRespected(t *testing.T) {
	r := longRuns["check"]
	s, cmd := r.prepare(t)
	cmd.Args[2] = `trap "" HUP; ` + cmd.Args[2]
	r.expectCleanEnd(s, cmd, syscall.SIGTERM, func() error {
		s.must(cmd.Process.Signal(syscall.SIGHUP))
		return cmd.Process.Signal(syscall.SIGTERM)
	})
}
