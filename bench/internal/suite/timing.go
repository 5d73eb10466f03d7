package suite

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/analysis/benchtext"
)

// A timing is one implementation on one case.
type timing[I, A any] struct {
	*pool[I, A]
	solve   func(I) (A, error)
	timeout time.Duration
	runs    int // go test -count calls run again
}

var errWrong = errors.New("wrong result")

func (t *timing[I, A]) run(b *testing.B) {
	t.runs++
	if err := t.fill(); err != nil {
		b.Fatal(err)
	}
	// go test -timeout does not cover benchmarks, and a goroutine cannot be
	// stopped, so a solver that hangs ends the process.
	watchdog := time.AfterFunc(t.timeout, func() {
		t.printFailure(b, benchtext.Timeout)
		panic(fmt.Sprintf("%s ran for more than %v", b.Name(), t.timeout))
	})
	defer watchdog.Stop()

	err := t.measure(b, watchdog)
	if t.sum() != t.checksum {
		t.inputs = nil // the next implementation gets fresh ones
		err = fmt.Errorf("%w: the solver changed its input", errWrong)
	}
	switch {
	case errors.Is(err, foldhex.ErrTooLarge):
		t.printFailure(b, benchtext.TooLarge)
		b.Skip(err)
	case errors.Is(err, errWrong):
		t.printFailure(b, benchtext.Wrong)
		b.Fatal(err)
	case err != nil:
		t.printFailure(b, benchtext.Crashed)
		b.Fatal(err)
	}
}

func (t *timing[I, A]) measure(b *testing.B, watchdog *time.Timer) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	// A first call pays for cold caches and pools. On a large input that is lost
	// in the time of the call, and a second would double the wait.
	if t.Items <= rotationItems {
		if err := t.call(len(t.inputs) - 1); err != nil {
			return err
		}
	}
	runtime.GC() // the generator's garbage is not the solver's

	next, bytes := 0, 0
	for b.Loop() {
		if err := t.call(next); err != nil {
			return err
		}
		bytes += t.inputs[next].Bytes
		if next++; next == len(t.inputs) {
			next = 0
			watchdog.Reset(t.timeout)
		}
	}
	b.ReportAllocs()
	b.SetBytes(int64(bytes / b.N))
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(t.Items), "ns/"+t.Item)
	return nil
}

func (t *timing[I, A]) call(i int) error {
	input := &t.inputs[i]
	got, err := t.solve(input.Data)
	if err == nil && !t.Equal(got, input.Want) {
		return fmt.Errorf("%w for seed %d: got %.200s, want %.200s", errWrong, i+1, fmt.Sprint(got), fmt.Sprint(input.Want))
	}
	return err
}

// printFailure writes the line that stands in for a time.
func (t *timing[I, A]) printFailure(b *testing.B, failure benchtext.Failure) {
	name := b.Name()
	if procs := runtime.GOMAXPROCS(0); procs > 1 {
		name += fmt.Sprintf("-%d", procs)
	}
	if t.runs > 1 && !testing.Verbose() {
		name = "" // go test has already begun the line
	}
	fmt.Printf("%s\t1\t1 %s\n", name, failure)
}
