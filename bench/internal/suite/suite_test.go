package suite

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/perf/results"
)

const inChild = "FOLDHEX_TEST_SUITE"

// BenchmarkRogues runs only in the child processes of the tests below, since most of it fails.
func BenchmarkRogues(b *testing.B) {
	if os.Getenv(inChild) == "" {
		b.Skip()
	}
	var previous []byte
	calls := 0
	Run(b, []Case[hex.Answer]{Hex(inputs.HexRecipe{Shape: "uniform", Steps: 1e4})}, []Impl[hex.Answer]{
		{"impl=vandal", func(text []byte) (hex.Answer, error) {
			defer copy(text[bytes.IndexByte(text, ','):], ";") // The answer stays the same.
			return foldhex.Hex(text)
		}},
		{"impl=right", func(text []byte) (hex.Answer, error) {
			if bytes.Equal(text, previous) || bytes.Contains(text, []byte(";")) {
				return hex.Answer{}, errors.New("the input is repeated or spoilt")
			}
			previous = text
			return foldhex.Hex(text)
		}},
		{"impl=flaky", func(text []byte) (hex.Answer, error) {
			if calls++; calls == 17 {
				return hex.Answer{}, nil
			}
			return foldhex.Hex(text)
		}},
		{"impl=panics", func([]byte) (hex.Answer, error) { panic("no") }},
		{"impl=refuses", func([]byte) (hex.Answer, error) { return hex.Answer{}, foldhex.ErrTooLarge }},
		{"impl=hangs", func([]byte) (hex.Answer, error) { select {} }},
	})
}

// outcomes runs the rogues, and lists how each ended.
func outcomes(t *testing.T, env ...string) (list []string, passed bool) {
	t.Helper()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$", "-test.bench=Rogues", "-test.benchtime=25x",
		"-test.count=2")
	child.Env = append(append(os.Environ(), inChild+"=1"), env...)
	output, runErr := child.Output()
	file, err := results.Read(bytes.NewReader(output), "output")
	if err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	for _, b := range file.Benchmarks {
		_, impl, _ := strings.Cut(b.Path(), "/impl=")
		list = append(list, strings.TrimSpace(impl+" "+string(b.Failure)))
	}
	return list, runErr == nil
}

func TestFailuresAreResults(t *testing.T) {
	for _, test := range []struct {
		env, want []string
		passes    bool
	}{
		{
			[]string{"FOLDHEX_BENCH_MATCH=vandal|right|flaky|panics"},
			[]string{"vandal wrong", "right", "flaky wrong", "panics crashed"}, false,
		},
		{[]string{"FOLDHEX_BENCH_MATCH=hangs", "FOLDHEX_BENCH_TIMEOUT=1ms"}, []string{"hangs timeout"}, false},
		{[]string{"FOLDHEX_BENCH_MATCH=right|refuses"}, []string{"right", "refuses too-large"}, true},
		{[]string{"FOLDHEX_BENCH_MATCH=right|refuses", "FOLDHEX_BENCH_ROUND=2"}, []string{"refuses too-large", "right"},
			true},
	} {
		got, passed := outcomes(t, test.env...)
		if diff := cmp.Diff(test.want, got); diff != "" || passed != test.passes {
			t.Errorf("%s: passed: %v\n%s", test.env, passed, diff)
		}
	}
}

// BenchmarkRepeated runs only in child processes too. go test calls each of its
// sub-benchmarks once for every -count and -cpu.
func BenchmarkRepeated(b *testing.B) {
	if os.Getenv(inChild) == "" {
		b.Skip()
	}
	calls := 0
	walk := Hex(inputs.HexRecipe{Shape: "uniform", Steps: rotationItems})
	Run(b, []Case[hex.Answer]{walk}, []Impl[hex.Answer]{
		{"impl=tires", func(text []byte) (hex.Answer, error) {
			if calls++; calls > 3 { // The first run makes a warm-up call and two timed ones.
				return hex.Answer{}, nil
			}
			return foldhex.Hex(text)
		}},
		{"impl=threads", func(text []byte) (hex.Answer, error) {
			fmt.Printf("<%d>", runtime.GOMAXPROCS(0))
			return foldhex.Hex(text)
		}},
	})
}

func repeated(t *testing.T, impl string, flag string) (output string, passed bool) {
	t.Helper()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$", "-test.bench=Repeated", "-test.benchtime=2x",
		flag)
	child.Env = append(os.Environ(), inChild+"=1", "FOLDHEX_BENCH_MATCH="+impl, "GOMAXPROCS=4")
	text, err := child.Output()
	return string(text), err == nil
}

func TestWrongAnswerInLaterRepetitionFails(t *testing.T) {
	output, passed := repeated(t, "tires", "-test.count=2")
	if passed || strings.Contains(output, "PASS") || strings.Count(output, " ns/op") != 1 ||
		strings.Count(output, "1 wrong") != 1 {
		t.Errorf("passed: %v; want one time, one wrong answer and a failure:\n%s", passed, output)
	}
}

func TestEachRowRunsWithItsOwnThreads(t *testing.T) {
	output, _ := repeated(t, "threads", "-test.cpu=1,2")
	if got := strings.Join(regexp.MustCompile(`<\d>`).FindAllString(output, -1), ""); got != "<1><1><1><2><2><2>" {
		t.Errorf("GOMAXPROCS was %s:\n%s", got, output)
	}
}

func TestImplNameIsOneKey(t *testing.T) {
	if got := ImplName("my solver/v-2"); got != "impl=my_solver_v_2" {
		t.Error(got)
	}
}
