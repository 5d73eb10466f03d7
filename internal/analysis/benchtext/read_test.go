package benchtext

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

// outline gives each benchmark's name, failure and times in nanoseconds.
func outline(t *testing.T, text string) []string {
	t.Helper()
	file, err := Read(strings.NewReader(text), "in")
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, b := range file.Benchmarks {
		line := joinPresent(b.Name, string(b.Failure))
		for _, time := range b.Times() {
			line += fmt.Sprintf(" %.0f", time*1e9)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestRead(t *testing.T) {
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"stray keys split nothing": {
			"commit: a\nBenchmarkA-2 1 10 ns/op\ncommit: b\npart1: 17\nBenchmarkA-2 1 20 ns/op\n",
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
			"BenchmarkA/x-2 1 10 ns/op\n--- FAIL: BenchmarkA/y\n    a_test.go:9: no\n--- SKIP: BenchmarkA/z\n--- FAIL: BenchmarkA\nFAIL\n",
			[]string{"A/x-2 10", "A/y-2 failed", "A/z-2 skipped"},
		},
		"a failure before the header": {
			"BenchmarkA-2 1 1 too-large\ngoos: linux\nBenchmarkB-2 1 10 ns/op\nBenchmarkA-2 1 1 too-large\n",
			[]string{"A-2 too-large", "B-2 10"},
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
		strings.ReplaceAll(clean, "Bench", "    Bench"),
	} {
		if diff := cmp.Diff([]string{"A-2 10", "B-2 20"}, outline(t, text)); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	for _, text := range []string{"", "PASS\nok  \tx\t0.1s\n", "BenchmarkA 1 ten ns/op\n"} {
		if _, err := Read(strings.NewReader(text), "in"); !errors.Is(err, ErrEmpty) {
			t.Errorf("%q gives %v", text, err)
		}
	}
	for _, time := range []string{"0", "-5", "NaN", "Inf"} {
		_, err := Read(strings.NewReader("\nBenchmarkA 1 "+time+" ns/op\n"), "in")
		if err == nil || !strings.HasPrefix(err.Error(), "in:2: found a time") {
			t.Errorf("a time of %s gives %v", time, err)
		}
	}
}

func TestNames(t *testing.T) {
	want := Name{[]Part{{"", "Fold"}, {"dots", "1e3"}, {"", "fast"}}, "-8"}
	if diff := cmp.Diff(want, ParseName("Fold/dots=1e3/fast-8")); diff != "" {
		t.Error(diff)
	}
	for value, want := range map[string]float64{"1000": 1e3, "1e6": 1e6, "2k": 2e3, "4KiB": 4096, "0": 0, "v2": 0, "1.2.3": 0} {
		if got, ok := (Part{Value: value}).Size(); ok != (want > 0) || ok && got != want {
			t.Errorf("the size of %q is %v, %v", value, got, ok)
		}
	}
}
