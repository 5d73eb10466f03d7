package benchtext

import (
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEmpty is the error for text without one benchmark result.
var ErrEmpty = errors.New("no benchmark results")

// maxText bounds what a wrong file or an endless pipe can cost.
const maxText = 256 << 20

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	indent   = regexp.MustCompile(`(?m)^[ \t]+(Benchmark\S*[ \t]+[0-9]+[ \t])`)
	failLine = regexp.MustCompile(`(?m)^.*--- FAIL: (Benchmark\S*).*$`)
	skipLine = regexp.MustCompile(`(?m)^.*--- SKIP: (Benchmark\S*).*$`)
)

// Read loads benchmark text. The name is used in messages.
func Read(r io.Reader, name string) (*File, error) {
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(decoded, maxText+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxText {
		return nil, fmt.Errorf("%s: too large: benchmark text may have %d MiB", name, maxText>>20)
	}
	// benchfmt drops these lines in silence, so they become results first.
	text := indent.ReplaceAllString(lineEnds.Replace(string(data)), "$1")
	text = failLine.ReplaceAllString(text, "$1 1 1 "+string(Failed))
	text = skipLine.ReplaceAllString(text, "$1 1 1 "+string(Skipped))

	file := &File{Name: name}
	runs, err := file.scan(benchfmt.NewReader(strings.NewReader(text), name))
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 {
		if len(file.Notes) > 0 {
			return nil, fmt.Errorf("%s: %w (%s)", name, ErrEmpty, file.Notes[0])
		}
		return nil, fmt.Errorf("%s: %w: expected lines such as %q", name, ErrEmpty, "BenchmarkName-8 100 1234 ns/op")
	}
	file.collect(placeVerdicts(shareHeader(runs)))
	return file, nil
}

type identity struct{ name, pkg, machine string }

// A run is one result line.
type run struct {
	identity
	values  []benchfmt.Value
	failure Failure
}

func (f *File) scan(reader *benchfmt.Reader) ([]run, error) {
	var runs []run
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			f.Notes = append(f.Notes, fmt.Sprintf("%v; line left out", record))
		case *benchfmt.Result:
			next, err := f.newRun(record)
			if err != nil {
				return nil, err
			}
			runs = append(runs, next)
		}
	}
	return runs, reader.Err()
}

// newRun copies what it keeps, since the reader reuses its result.
func (f *File) newRun(result *benchfmt.Result) (run, error) {
	_, line := result.Pos()
	platform := strings.Trim(result.GetConfig("goos")+"/"+result.GetConfig("goarch"), "/")
	machine := joinPresent(strings.TrimSpace(result.GetConfig("cpu")), platform)
	r := run{identity: identity{result.Name.String(), strings.TrimSpace(result.GetConfig("pkg")), machine}}
	for _, v := range result.Values {
		_, unit := benchunit.Tidy(1, v.Unit) // the reader leaves the unit of a zero as it was
		switch {
		case slices.Contains(bySeverity, Failure(unit)):
			if v.Value != 0 {
				r.failure = Failure(unit)
			}
		case unit == Time && !Plausible(v.Value):
			return run{}, fmt.Errorf("%s:%d: found a time of %v seconds, expected a positive one", f.Name, line, v.Value)
		case math.IsNaN(v.Value) || math.IsInf(v.Value, 0):
			f.Notes = append(f.Notes, fmt.Sprintf("%s:%d: %v %q left out", f.Name, line, v.Value, unit))
		default:
			r.values = append(r.values, benchfmt.Value{Value: v.Value, Unit: unit})
		}
	}
	return r, nil
}

// shareHeader gives the file's first header to the runs above it. go test
// prints the header only once a benchmark has succeeded.
func shareHeader(runs []run) []run {
	first := slices.IndexFunc(runs, func(r run) bool { return r.failure == "" })
	for i := range max(first, 0) {
		if runs[i].pkg == "" && runs[i].machine == "" {
			runs[i].pkg, runs[i].machine = runs[first].pkg, runs[first].machine
		}
	}
	return runs
}

// placeVerdicts fits go test's FAIL and SKIP lines to the results. Those lines
// mostly lack the GOMAXPROCS suffix, and a parent repeats its child's failure.
func placeVerdicts(runs []run) []run {
	isVerdict := func(r run) bool { return r.failure == Failed || r.failure == Skipped }
	procs := ""
	known, failedChild := map[string]bool{}, map[string]bool{}
	for _, r := range runs {
		if !isVerdict(r) {
			known[r.name] = true
			procs = ParseName(r.name).Procs
		}
		for i := range r.name {
			if r.name[i] == '/' && r.failure != "" && !r.failure.Declined() {
				failedChild[r.name[:i]] = true
			}
		}
	}
	runs = slices.DeleteFunc(runs, func(r run) bool { return isVerdict(r) && failedChild[r.name] })
	for i, r := range runs {
		if isVerdict(r) && !known[r.name] && (known[r.name+procs] || !strings.HasSuffix(r.name, procs)) {
			runs[i].name += procs
		}
	}
	return runs
}

func (f *File) collect(runs []run) {
	index := map[identity]*Benchmark{}
	for _, r := range runs {
		b := index[r.identity]
		if b == nil {
			b = &Benchmark{Name: r.name, Package: r.pkg, Machine: r.machine, Samples: map[string][]float64{}}
			index[r.identity] = b
			f.Benchmarks = append(f.Benchmarks, b)
		}
		if r.failure != "" {
			b.fail(r.failure)
		}
		for _, v := range r.values {
			b.add(v.Unit, v.Value)
		}
	}
	for _, b := range f.Benchmarks {
		if len(b.Times()) == 0 {
			b.fail(Untimed)
		}
	}
}
