package suite

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/trial"
)

// rotationItems is the least number of dots or steps that are solved before an
// input is repeated. That is more branches than a predictor can learn.
const rotationItems = 100_000

// An input is a text with its right answer, and a checksum that shows whether a solver changed it.
type input[A any] struct {
	text     []byte
	want     A
	checksum uint32
}

// fill generates the case's inputs, unless it has them already.
func (c *Case[A]) fill() error {
	for int64(len(c.inputs))*c.Items < rotationItems {
		text, want, err := c.Load(uint64(len(c.inputs)) + 1)
		if err != nil {
			return err
		}
		c.inputs = append(c.inputs, input[A]{text, want, crc32.ChecksumIEEE(text)})
	}
	return nil
}

// A timing is the benchmark of one implementation on one case.
type timing[A any] struct {
	*Case[A]
	timeout time.Duration // for one pass over the inputs
	solve   func([]byte) (A, error)
	// go test calls run again for each -count and -cpu. runs counts those calls,
	// and failed says whether any of them failed.
	runs   int
	failed bool
}

var errWrong = errors.New("wrong result")

func (t *timing[A]) run(b *testing.B) {
	if b.Failed() { // With -benchtime Nx, go test repeats a later run that failed before its loop.
		return
	}
	t.runs++
	// Other ways to list sub-benchmarks call each of them once, which takes minutes on the largest cases.
	if os.Getenv("FOLDHEX_BENCH_LIST") != "" {
		fmt.Println(b.Name())
		b.SkipNow()
	}
	defer func() { t.failed = t.failed || b.Failed() }()
	if err := t.fill(); err != nil {
		b.Fatal(err)
	}
	// go test -timeout does not cover benchmarks, and a goroutine cannot be
	// stopped, so a solver that hangs ends the process.
	watchdog := time.AfterFunc(t.timeout, func() {
		t.printFailure(b, results.Timeout)
		panic(fmt.Sprintf("%s ran for more than %v", b.Name(), t.timeout))
	})
	defer watchdog.Stop()

	err := t.measure(b, watchdog)
	if slices.ContainsFunc(t.inputs, func(in input[A]) bool { return crc32.ChecksumIEEE(in.text) != in.checksum }) {
		t.inputs = nil // The next implementation must get unchanged inputs.
		err = fmt.Errorf("%w: the solver changed its input", errWrong)
	}
	switch {
	case errors.Is(err, foldhex.ErrTooLarge):
		t.printFailure(b, results.TooLarge)
		b.Skip(err)
	case errors.Is(err, errWrong):
		t.printFailure(b, results.Wrong)
		b.Fatal(err)
	case err != nil:
		t.printFailure(b, results.Crashed)
		b.Fatal(err)
	}
}

func (t *timing[A]) measure(b *testing.B, watchdog *time.Timer) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	// The solver should not pay for collecting the generator's garbage. This comes before
	// the first pass, because each sync.Pool allocates when it is next used after a collection.
	runtime.GC()
	// The first pass pays for cold caches, and for pools that grow to fit each input, so it is not
	// timed. On a large input that cost is small, and an extra call would double the wait.
	for i := 0; i < len(t.inputs) && t.Items <= rotationItems; i++ {
		if err := t.call(i); err != nil {
			return err
		}
	}
	watchdog.Reset(t.timeout)

	next, bytes := 0, 0
	for b.Loop() {
		if err := t.call(next); err != nil {
			return err
		}
		bytes += len(t.inputs[next].text)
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

func (t *timing[A]) call(i int) error {
	input := &t.inputs[i]
	got, err := t.solve(input.text)
	if err == nil && !t.Equal(got, input.want) {
		return fmt.Errorf("%w for seed %d:\n%s", errWrong, i+1, strings.Join(trial.Difference(got, input.want), "\n"))
	}
	return err
}

// printFailure writes the line that stands in for a time.
func (t *timing[A]) printFailure(b *testing.B, failure results.Failure) {
	w := results.NewWriter()
	if t.runs > 1 && !testing.Verbose() {
		w.FinishFailure(failure) // On a repeated run, go test has already printed the name.
	} else {
		w.Failure(results.WithProcs(strings.TrimPrefix(b.Name(), "Benchmark"), runtime.GOMAXPROCS(0)), failure)
	}
	fmt.Print(w)
}
