package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// daemon starts a grandchild in a session of its own. It prints a line once it is there, and holds the output open.
const daemon = `setsid sh -c 'sleep 300 & echo $!; wait' &`

// A witness is the read end of a pipe that stays open as long as a daemon lives.
type witness struct {
	*testing.T
	output, input *os.File
	pid           int
}

func newWitness(t *testing.T) *witness {
	if _, err := exec.LookPath("setsid"); err != nil {
		t.Skip(err)
	}
	output, input, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { output.Close() })
	_ = output.SetDeadline(time.Now().Add(time.Minute))
	return &witness{T: t, output: output, input: input}
}

func (w *witness) awaitStart() {
	if _, err := fmt.Fscanln(w.output, &w.pid); err != nil {
		w.Fatal(err)
	}
	w.input.Close()
}

func (w *witness) expectGone() {
	if _, err := io.ReadAll(w.output); err != nil {
		_ = syscall.Kill(w.pid, syscall.SIGKILL)
		w.Errorf("the daemon is still running: %v", err)
	}
}

func TestEachRunEndsItsOwnDaemons(t *testing.T) {
	stdin, goOn, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer stdin.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ending, cancelled, done := newWitness(t), newWitness(t), make(chan error)
	started := make(chan int)
	run := func(w *witness, script string) {
		c := shell(script)
		c.Stdin, c.Stdout, c.Started = stdin, w.input, func(pid int) { started <- pid }
		_, err := c.Run(ctx)
		done <- err
	}
	// The parentheses make orphans of both daemons at once.
	go run(ending, "("+daemon+"); cat")
	go run(cancelled, "("+daemon+"); sleep 300")
	_, _ = <-started, <-started // Until then, the runs are using the files that awaitStart closes.
	ending.awaitStart()
	cancelled.awaitStart()

	goOn.Close()
	if err := <-done; err != nil {
		t.Error(err)
	}
	ending.expectGone()
	if err := syscall.Kill(cancelled.pid, 0); err != nil {
		t.Errorf("the end of one run killed the daemon of another: %v", err)
	}
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	cancelled.expectGone()
}

func TestNothingOutlivesAKilledCaller(t *testing.T) {
	if os.Getenv("BE_THE_CALLER") != "" {
		c := shell(daemon + " sleep 300")
		c.Stdout = os.Stdout
		_, err := c.Run(t.Context())
		t.Fatalf("the command ended: %v", err)
	}
	w := newWitness(t)
	caller := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	caller.Env, caller.Stdout = append(os.Environ(), "BE_THE_CALLER=1"), w.input
	if err := caller.Start(); err != nil {
		t.Fatal(err)
	}
	w.awaitStart()
	_, _ = caller.Process.Kill(), caller.Wait()
	w.expectGone()
}

func TestProgramDoesNotSeeTheLauncher(t *testing.T) {
	c, pid := shell(`echo $$ $0; ! test -e /proc/$$/fd/3`), 0
	c.Started = func(id int) { pid = id }
	if got, err := c.Output(t.Context()); err != nil || strings.TrimSpace(got) != strconv.Itoa(pid)+" sh" {
		t.Errorf("process %d printed %q, %v", pid, got, err)
	}
	// A script that ends its own process group ends nothing else.
	if got, err := shell("trap '' TERM; kill 0; exit 3").Run(t.Context()); err != nil ||
		got.Failure != "exit status 3" {
		t.Errorf("got %+v, %v", got, err)
	}
}
