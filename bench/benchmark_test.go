package bench_test

import (
	"cmp"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
)

// ownName is the variable that gives a child process the name of the user's solver.
const ownName = "FOLDHEX_TEST_OWN_NAME"

// BenchmarkOwnFold stands for a user's benchmark. It runs only in child processes of TestCompare.
func BenchmarkOwnFold(b *testing.B) {
	if os.Getenv(ownName) == "" {
		b.Skip()
	}
	bench.CompareFold(b, os.Getenv(ownName), foldhex.Fold)
}

// BenchmarkOwnHex is like BenchmarkOwnFold. Its solver is wrong if it has that name.
func BenchmarkOwnHex(b *testing.B) {
	name, solve := os.Getenv(ownName), foldhex.Hex
	switch name {
	case "":
		b.Skip()
	case "several":
		bench.RankHex(b, map[string]func([]byte) (hex.Answer, error){"v1": solve, "v2": solve})
		return
	case "alike":
		bench.RankHex(b, map[string]func([]byte) (hex.Answer, error){"v 1": solve, "v/1": solve})
		return
	case "second":
		bench.CompareHex(b, "first", solve)
	case "mistaken":
		solve = func([]byte) (hex.Answer, error) { return hex.Answer{}, nil }
	}
	bench.CompareHex(b, name, solve)
}

func TestCompare(t *testing.T) {
	if testing.Short() {
		t.Skip("starts the test binary, which an emulator cannot")
	}
	each := func(names []string, before, after string) string {
		return before + strings.Join(names, after+".*"+before) + after
	}
	const nothing = "no case is selected.*FOLDHEX_BENCH_LARGE"
	for _, test := range []struct {
		name, pattern, env string
		passes             bool
		want               string
	}{
		{"", "OwnFold/shape=puzzle/dots=1000$", "", true,
			each(append(foldhex.FoldImpls(), "mine"), "impl=", `\S*\s+1\s+\S+ ns/op`)},
		{"", "OwnHex/shape=puzzle/steps=1000$", "", true,
			each(append(foldhex.HexImpls(), "mine"), "impl=", `\S*\s+1\s+\S+ ns/op`)},
		{"", "OwnFold/shape/dots=10000$/mine", "", true, each(inputs.FoldShapes(), "shape=", "/dots=10000/impl=mine")},
		{"", "OwnHex/shape/steps=10000$/mine", "", true, each(inputs.HexShapes(), "shape=", "/steps=10000/impl=mine")},
		{"", "OwnFold/dots=1000$/area=10000$/mine", "", true, "dots=1000/area=10000/impl=mine"},
		{"", "/shape=orbit/steps=1000$/mine", "", true, "OwnHex/shape=orbit"},
		{"", ".", "FOLDHEX_BENCH_MATCH=Hex/shape=orbit/steps=1000/impl=cube", true, "OwnHex/shape=orbit"},
		{"", "OwnFold/shape=orbit", "", false, nothing},
		{"", "/shape=none", "", false, nothing},
		{"", "OwnFold/shape=puzzle/dots=1000000$", "", false, nothing},
		{"", ".", "FOLDHEX_BENCH_MATCH=none", false, nothing},
		{"", "OwnHex", "", true, `^[^=]*(shape=(puzzle|uniform)/steps=10000(00)?/impl=[^=]*)+$`},
		{"several", "OwnHex/shape=puzzle/steps=1000$", "", true, `^[^#]*impl=auto[^#]*impl=v1[^#]*impl=v2[^#]*$`},
		{"alike", "OwnHex", "", false, `give "v/1" another name`},
		{"second", "OwnHex/shape=puzzle/steps=1000$", "", false, `^[^#]*bench.RankHex[^#]*$`},
		{"second", "OwnHex/shape=puzzle/steps=1000$/second", "", false, "bench.RankHex"},
		{"second", "/shape=mural/dots=100$/auto", "", false, "bench.RankHex"},
		{"sorted", "OwnFold", "", false, "impl=sorted is a built-in"},
		{"mistaken", "OwnHex/shape=puzzle/steps=1000$", "", false, `impl=mistaken\S*\s+1\s+1 wrong`},
	} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$", "-test.benchtime=1x",
			"-test.bench="+test.pattern)
		child.Env = append(os.Environ(), ownName+"="+cmp.Or(test.name, "mine"), "FOLDHEX_BENCH_LARGE=",
			cmp.Or(test.env, "FOLDHEX_BENCH_MATCH="))
		output, err := child.CombinedOutput()
		if (err == nil) != test.passes || !regexp.MustCompile("(?s)"+test.want).Match(output) {
			t.Errorf("%s -bench %s: %v; want passing to be %v, and %q in:\n%s", test.env, test.pattern, err,
				test.passes, test.want, output)
		}
	}
}
