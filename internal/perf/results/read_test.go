package results

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/perf/benchproc"
	"golang.org/x/text/encoding/unicode"
)

func read(t *testing.T, text string) *File {
	t.Helper()
	file, err := Read(strings.NewReader(text), "in")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// outline gives each benchmark's name, failure and times in nanoseconds, and
// then each failed package.
func outline(t *testing.T, text string) []string {
	t.Helper()
	file := read(t, text)
	var lines []string
	for _, b := range file.Benchmarks {
		line := strings.TrimSpace(b.Name + " " + string(b.Failure))
		for _, time := range b.Times() {
			line += fmt.Sprintf(" %.0f", time*1e9)
		}
		lines = append(lines, line)
	}
	for _, pkg := range file.FailedPackages {
		lines = append(lines, "FAIL "+pkg)
	}
	return lines
}

func TestRead(t *testing.T) {
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"stray keys split nothing": {
			"date: a\nBenchmarkA-2 1 10 ns/op\ndate: b\npart1: 17\nBenchmarkA-2 1 20 ns/op\n",
			[]string{"A-2 10 20"},
		},
		"packages are not pooled": {
			"pkg: a\nBenchmarkA 1 10 ns/op\npkg: b\nBenchmarkA 1 20 ns/op\n",
			[]string{"A 10", "A 20"},
		},
		"failures as units": {
			"BenchmarkA-2 1 1 wrong\nBenchmarkB-2 1 1 crashed\nBenchmarkC-2 1 1 timeout\nBenchmarkD-2 1 1 too-large\n",
			[]string{"A-2 wrong", "B-2 crashed", "C-2 timeout", "D-2 too-large"},
		},
		"one wrong run spoils the rest": {
			"BenchmarkA 1 10 ns/op\nBenchmarkA 1 1 wrong\nBenchmarkA 1 1 too-large\n",
			[]string{"A wrong 10"},
		},
		"go test's verdicts": {
			"BenchmarkA/x-2 1 10 ns/op\n--- FAIL: BenchmarkA/y\n    a_test.go:9: no\n--- SKIP: BenchmarkA/z\n" +
				"--- FAIL: BenchmarkA\nFAIL\n",
			[]string{"A/x-2 10", "A/y-2 failed", "A/z-2 skipped", "FAIL "},
		},
		"a failure before the header": {
			"BenchmarkA-2 1 1 too-large\ngoos: linux\nBenchmarkB-2 1 10 ns/op\nBenchmarkA-2 1 1 too-large\n",
			[]string{"A-2 too-large", "B-2 10"},
		},
		"the runs of two commits are kept apart": {
			"commit: a\nBenchmarkA 1 10 ns/op\ncommit: b\nBenchmarkA 1 20 ns/op\ncommit: a\nBenchmarkA 1 30 ns/op\n",
			[]string{"A 10 30", "A 20"},
		},
		"packages named only at their end": {
			"BenchmarkA 1 10 ns/op\nok  \ta\t1.0s\nBenchmarkA 1 20 ns/op\nok  \tb\t1.0s\n",
			[]string{"A 10", "A 20"},
		},
		"output that looks like numbers or a status": {
			"BenchmarkA-2  \t5 10 apples\nPASS\nFAIL\n3\t4 pears\npanic: recovered\nBenchmarkA\nBenchmarkA is slow\n" +
				"     100\t 10 ns/op\nPASS\n",
			[]string{"A-2 10"},
		},
		"a benchmark that prints FAIL in its trial run": {
			"goos: linux\nBenchmarkA-2 \t1\t10 ns/op\nFAIL\nBenchmarkB-2 \tFAIL\n1\t20 ns/op\nPASS\n",
			[]string{"A-2 10", "B-2 20"},
		},
		"output glued to the count": {"BenchmarkA-2  \tn=10000000001000000000\t 10 ns/op\n", []string{"A-2 10"}},
		"tabs that became spaces": {
			"BenchmarkA-2      hello\n   100    10 ns/op\nBenchmarkB-2      hello\nFAIL    x/y   0.1s\n",
			[]string{"A-2 10", "B-2 crashed", "FAIL x/y"},
		},
		"a name whose tab was trimmed": {"BenchmarkA-2\nhello\n   100\t10 ns/op\n", []string{"A-2 10"}},
		"spaces behind the names that -v announces": {
			"goos: linux \nBenchmarkA \nBenchmarkA-2 \t1\t10 ns/op \nBenchmarkB   \nok  \tx\t0.1s \n",
			[]string{"A-2 10", "B-2 crashed"},
		},
		"cut off in a line": {
			"BenchmarkA-2 \t 1\t10 ns/op\nBenchmarkA-2 \t  1\t1", []string{"A-2 crashed 10"},
		},
		"a damaged line in the middle": {
			"BenchmarkA-2 \t 1\tten ns/op\nBenchmarkA-2 \t 1\t10 ns/op\n", []string{"A-2 10"},
		},
		"prose": {
			"Benchmark\nBenchmarks of A\nBenchmarkA is fast\nBenchmarkA 1 10 ns/op\n# BenchmarkA 1 99 ns/op\n" +
				"FAIL again\nUnit tests pass\n",
			[]string{"A 10"},
		},
		"a test binary run by hand, twice": {
			"goos: linux\npkg: a\nBenchmarkA-2 \tgoos: linux\npkg: a\nBenchmarkB-2 \t1\t10 ns/op\n" +
				"--- FAIL: TestC (0.0s)\nFAIL\n",
			[]string{"A-2 crashed", "B-2 10", "FAIL a"},
		},
		"a panic before any name": {
			"pkg: a\nBenchmarkA-2 1 10 ns/op\npanic: no\n\ngoroutine 7 [running]:\nx/a.BenchmarkB(0xc0)\n",
			[]string{"A-2 10", "B-2 crashed", "FAIL a"},
		},
		"a parent whose children were all filtered out": {
			"goos: linux\nBenchmarkA\nBenchmarkB\nBenchmarkB-2 \t1\t10 ns/op\nBenchmarkC\nPASS\n", []string{"B-2 10"},
		},
		"packages that interleave in JSON": {
			`{"Action":"output","Package":"a","Output":"BenchmarkA-2 \t"}
			{"Action":"output","Package":"b","Output":"BenchmarkB-2 \t"}
			{"Action":"output","Package":"a","Output":"1\t10 ns/op\n"}
			{"Action":"fail","Package":"b"}`,
			[]string{"A-2 10", "B-2 crashed", "FAIL b"},
		},
		"no time": {"BenchmarkA 1 5 B/op\n", []string{"A untimed"}},
	} {
		if diff := cmp.Diff(test.want, outline(t, test.text)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestReadAsPeopleSaveIt(t *testing.T) {
	const clean = "BenchmarkA-2 1 10 ns/op\nBenchmarkB-2 1 20 ns/op\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		utf16, "\ufeff" + clean, strings.TrimSpace(clean), "My results\n\n" + clean,
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, "Bench", "    Bench"), strings.ReplaceAll(clean, " ", "\u00a0"),
		strings.ReplaceAll(clean, "10", "\x1b[1;32m10\x1b[0m"), strings.ReplaceAll(clean, "Bench", "web-1  | Bench"),
		strings.Repeat("x", 1<<20) + "\n" + clean,
		"BenchmarkA-2 \t" + strings.Repeat("x", 1<<20) + "  1\t10 ns/op\nBenchmarkB-2 1 20 ns/op",
	} {
		if diff := cmp.Diff([]string{"A-2 10", "B-2 20"}, outline(t, text)); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestTimestamps(t *testing.T) {
	for _, stamp := range []string{
		"2026-01-02T03:04:05.6789012Z ", "bench\tRun go test\t2026-01-02T03:04:05.6789012Z ",
		"2026-01-02T03:04:05.678901Z 01O ",
		"[2026-01-02T03:04:05.678Z] ", "2026-01-02 03:04:05+01:00 ", "2026/01/02 03:04:05 ", "Jan  2 03:04:05 ",
		"03:04:05  ", "[03:04:05] ", "#8 12.34 ", "[  12.345] ",
	} {
		var text string
		for line := range strings.Lines("pkg: a\nBenchmarkA-2 \thello\n  1\t10 ns/op\n\nFAIL\tb [build failed]\n") {
			text += stamp + line
		}
		if diff := cmp.Diff(
			[]string{"A-2 10", "FAIL b"},
			outline(t, text),
		); diff != "" ||
			read(t, text).Benchmarks[0].Package != "a" {
			t.Errorf("%q: %s", stamp, diff)
		}
	}
}

func TestNotes(t *testing.T) {
	const a = "BenchmarkA 1 10 ns/op\r\n"
	for text, want := range map[string]string{
		a + "BenchmarkA 1 ten ns/op\n":                  "in:2: parsing measurement",
		a + "\r\n| BenchmarkA | 10 ns/op |\n":           "in:3: a time outside a result line",
		a + `{"Action":"output","Output":"Bench`:        "in:2: broken JSON",
		a + "Unit x better=lower\nUnit x better=higher": "in:3: x already has better=lower",
		"goos: linux\n" + a + "ok  \tx\t0.1s\n":         "in:3: x ended without PASS",
		"cpu: x\n" + a + "cpu: y\n" +
			a: `in: runs of one benchmark differ in "cpu", and are kept apart`,
	} {
		if notes := read(t, text).Notes; len(notes) != 1 || !strings.HasPrefix(notes[0], want) {
			t.Errorf("%q has the notes %q, want %q", text, notes, want)
		}
	}
}

func TestProcs(t *testing.T) {
	for names, want := range map[string]string{
		"S/sha-1 S/sha-256 S/sha-512": "S/sha-1 S/sha-256 S/sha-512",
		"S/sha-256 S/sha-512":         "S/sha-256 S/sha-512",
		"S/md5 S/sha-256":             "S/md5 S/sha-256",
		"S/w-1 S/w-2 S/w-4":           "S/w-1 S/w-2 S/w-4",
		"S/sha-1-8 S/sha-256-8":       "S/sha-1 S/sha-256",
		"S/x-192 S/y-192":             "S/x S/y",
		"S/x S/x-2 S/x-4":             "S/x S/x S/x",
		"S/x-2 S/x-4 S/y-2 S/y-4":     "S/x S/x S/y S/y",
		"A A-2 S/w-2 S/w-2-2":         "A A S/w-2 S/w-2",
		"A S/aes-128":                 "A S/aes-128",
	} {
		var text string
		for name := range strings.FieldsSeq(names) {
			text += "Benchmark" + name + " 1 1 ns/op\n"
		}
		var paths []string
		for _, b := range read(t, text).Benchmarks {
			paths = append(paths, b.Path())
		}
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("%s are read as %s, want %s", names, got, want)
		}
	}
}

func TestFailureBeforeTheNextHeader(t *testing.T) {
	const first = "goos: linux\npkg: a\nBenchmarkA-2 \t1\t10 ns/op\nPASS\n"
	for _, between := range []string{"", "ok  \ta\t0.1s\n"} {
		file := read(t, first+between+"--- FAIL: BenchmarkA\ngoos: linux\npkg: b\nBenchmarkB-2 \t1\t10 ns/op\nFAIL\n")
		var got []string
		for _, b := range file.Benchmarks {
			got = append(got, b.Package+" "+b.Name+" "+string(b.Failure))
		}
		if diff := cmp.Diff(
			[]string{"a A-2 ", "b A-2 failed", "b B-2 ", "b"},
			append(got, file.FailedPackages...),
		); diff != "" {
			t.Error(diff)
		}
	}
}

func TestFilter(t *testing.T) {
	const text = "pkg: a\nBenchmarkA 1 1 ns/op 2 B/op\nBenchmarkB 1 1 ns/op\n--- FAIL: BenchmarkC\n" +
		"FAIL\tb [build failed]\n"
	for query, want := range map[string]string{
		".name:A": "A[sec/op B/op] [b]", ".unit:B/op": "A[B/op] C[] [b]", "pkg:a -.name:A": "B[sec/op] C[] []",
		"pkg:b": "[b]",
	} {
		filter, err := benchproc.NewFilter(query)
		if err != nil {
			t.Fatal(err)
		}
		file, err := ReadFiltered(strings.NewReader(text), "in", filter)
		if err != nil {
			t.Fatal(err)
		}
		var got string
		for _, b := range file.Benchmarks {
			got += fmt.Sprintf("%s%v ", b.Name, b.Units)
		}
		if got += fmt.Sprint(file.FailedPackages); got != want {
			t.Errorf("%s keeps %s, want %s", query, got, want)
		}
	}
}

// A filter chooses among the benchmarks, and changes neither their names nor their failures.
func TestFilterKeepsWhatOtherLinesShow(t *testing.T) {
	filter, err := benchproc.NewFilter(".name:B")
	if err != nil {
		t.Fatal(err)
	}
	file, err := ReadFiltered(strings.NewReader("BenchmarkA-2 1 1 ns/op\n--- FAIL: BenchmarkB\n"), "in", filter)
	if err != nil || len(file.Benchmarks) != 1 {
		t.Fatal(file, err)
	}
	if b := file.Benchmarks[0]; b.Name != "B-2" || b.Failure != Failed {
		t.Errorf("got %+v", b)
	}
}

// No text may cause a panic or an unusable sample, or cost a later run its result.
func FuzzRead(f *testing.F) {
	f.Add(
		"goos: linux\npkg: a\nBenchmarkA/x-2 \thi\n       1\t10 ns/op\t0 B/op\n--- FAIL: BenchmarkA\nFAIL\n" +
			"FAIL\ta\t0.1s\n",
	)
	f.Add(
		"03:04:05 \x1b[1mBenchmarkA\r\nUnit x assume=exact\nBenchmarkA 0 NaN ns/op\npanic: x\ngoroutine 1\n" +
			"a.BenchmarkB(1)\n",
	)
	f.Add(`{"Action":"output","Package":"a","Output":"BenchmarkA-2 \t"}` + "\n" + `{"Action":"fail","Package":"a"}`)
	f.Fuzz(func(t *testing.T, text string) {
		file := read(t, "\n"+text+"\ngoos: linux\npkg: last\nBenchmarkLast-2 \t     100\t 7 ns/op\n")
		found := false
		for _, b := range file.Benchmarks {
			found = found || b.Name == "Last-2" && b.Package == "last" && len(b.Times()) > 0
			if slices.ContainsFunc(b.Times(), func(x float64) bool { return !Plausible(x) }) ||
				len(b.Times()) == 0 && b.Failure == "" {
				t.Errorf("unusable: %+v", b)
			}
		}
		if !found {
			t.Error("the last result was lost")
		}
	})
}

func TestReadRefuses(t *testing.T) {
	for _, text := range []string{
		"", "PASS\nok  \tx\t0.1s\n", "BenchmarkA 1 ten ns/op\n", "BenchmarkListed\nok  \tx\t0.1s\n",
	} {
		if _, err := Read(strings.NewReader(text), "in"); !errors.Is(err, errEmpty) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestImpossibleTimeCostsOnlyItself(t *testing.T) {
	for _, time := range []string{"0", "-5", "NaN", "Inf"} {
		file := read(t, "BenchmarkA 1 5 ns/op\nBenchmarkA 1 "+time+" ns/op\n")
		if len(file.Benchmarks[0].Times()) != 1 || len(file.Notes) != 1 ||
			!strings.HasPrefix(file.Notes[0], "in:2: found a time") {
			t.Errorf("a time of %s gives the notes %q", time, file.Notes)
		}
	}
}

func TestNames(t *testing.T) {
	path, procs := cutProcs("Fold/dots=1e3/fast-8")
	if diff := cmp.Diff(
		[]Part{{"", "Fold"}, {"dots", "1e3"}, {"", "fast"}},
		(&Benchmark{Name: path}).Parts(),
	); diff != "" ||
		procs != 8 {
		t.Errorf("GOMAXPROCS is %d, and the parts differ by: %s", procs, diff)
	}
	for value, want := range map[string]float64{
		"1000": 1e3, "1e6": 1e6, "2k": 2e3, "4KiB": 4096, "0": 0, "v2": 0, "1.2.3": 0,
	} {
		if got, ok := (Part{Value: value}).Size(); ok != (want > 0) || ok && got != want {
			t.Errorf("the size of %q is %v, %v", value, got, ok)
		}
	}
}

// endlessNames never repeats a benchmark's name.
type endlessNames struct{ n int }

func (e *endlessNames) Read(p []byte) (int, error) {
	e.n++
	return copy(p, fmt.Sprintf("BenchmarkA%d 1 1 ns/op\n", e.n)), nil
}

func TestTooManyBenchmarksAreRefusedEarly(t *testing.T) {
	var names endlessNames
	if _, err := Read(
		&names,
		"in",
	); err == nil || !strings.Contains(err.Error(), "200000 distinct") ||
		names.n > 2*maxBenchmarks {
		t.Errorf("after %d names: %v", names.n, err)
	}
}
