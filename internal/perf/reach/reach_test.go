package reach

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// program has a benchmark for each way in which a change can arrive. Each «old|new» is one edit.
const program = `package m

import "os"

«|var added = []int{7, 8, 9} // This renumbers the compiler's temporaries, and moves every line.»
var (
	table = []int{1, 2, 3}
	limit = «10|20»
	sink  any
	never bool
)

type item struct{ a«|, b» int }
type flusher interface{ flush() int }
type disk struct{}

//go:noinline
func (disk) flush() int { return «1|2» }

type idle struct{}

// Work is in idle's table of methods, but the linker drops it, since nothing could call it.
func (idle) Work(idle) int { return «1|2» }

var store flusher = disk{}

//go:noinline
func cold(p *int) { «_ = p|sink = p» }

func small() int { return table[2] * «3|11» }

//go:noinline
func pick[T any](a, b T) T { return «a|b» }

//go:noinline
func complain() { println(«"a"|"b"») }

//go:noinline
func Untouched() int { return table[1] }
func Variable() int  { return limit }
func Grown()         { sink = &item{} }
func Dynamic() int   { return store.flush() }
func Generic() int   { return pick(1, 2) }
func Reads()         { os.ReadFile("x") }
func Dropped()       { sink = idle{} }
func Exits()         { if never { os.Exit(1) } }
func Could()         { if never { complain() } }
func Escapes()       { x := 1; if never { cold(&x) } }

//go:noinline
func Inlines() int { return small() + table[0] }
`

var benchmarks = strings.Fields("Untouched Variable Grown Dynamic Generic Reads Exits Could Escapes Inlines Dropped")

// compile builds one side of the program, and returns its listing and its test binary.
func compile(t *testing.T, side int) (*Listing, string) {
	dir, source, tests := t.TempDir(), program, "package m\nimport \"testing\"\n"
	for strings.Contains(source, "«") {
		head, rest, _ := strings.Cut(source, "«")
		edit, tail, _ := strings.Cut(rest, "»")
		source = head + strings.Split(edit, "|")[side] + tail
	}
	for _, name := range benchmarks {
		tests += "func Benchmark" + name + "(b *testing.B) { for b.Loop() { " + name + "() } }\n"
	}
	files := map[string]string{"go.mod": "module example.com/m.v2\ngo 1.24", "m.go": source, "m_test.go": tests}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	binary := filepath.Join(dir, "m.test")
	build := exec.Command("go", "test", "-C", dir, "-c", "-vet=off", "-o", binary, "-gcflags=-S", "-ldflags=-w")
	output, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %.2000s", err, output)
	}
	listing := NewListing()
	for line := range strings.Lines(string(output)) {
		if !listing.Add(strings.TrimSuffix(line, "\n")) {
			t.Fatalf("could not read %q", line)
		}
	}
	return listing, binary
}

func TestWhatAChangeReaches(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the go command")
	}
	before, _ := compile(t, 0)
	after, binary := compile(t, 1)
	opens := func(path string) bool { return path == "os" }
	if _, err := Compare(before, NewListing(), []string{"BenchmarkCould"}, opens); err == nil {
		t.Error("an empty listing passed for no difference")
	}
	change, err := Compare(before, after, nil, opens)
	if err != nil {
		t.Fatal(err)
	}
	check := func(what, want string, test func(benchmark string) bool) {
		t.Helper()
		got := slices.DeleteFunc(slices.Clone(benchmarks), func(name string) bool { return !test("Benchmark" + name) })
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s: got %v, want %s", what, got, want)
		}
	}
	check("may execute a change", "Variable Grown Dynamic Generic Could Escapes Inlines Dropped", change.MayExecute)
	check("may open files", "Reads", change.MayOpenFiles)
	const pkg = "example.com/m%2ev2."
	if got := change.Within(pkg + "Inlines"); !slices.Equal(got, []string{pkg + "Inlines", pkg + "small"}) {
		t.Errorf("within Inlines: got %v", got)
	}
	if runtime.GOOS != "linux" {
		return
	}
	image, err := change.ReadImage(binary)
	if err != nil {
		t.Fatal(err)
	}
	check("may execute a linked change", "Variable Grown Dynamic Generic Could Escapes Inlines", change.MayExecute)
	if err := image.Write(binary, change.Functions); err != nil {
		t.Fatal(err)
	}
	check("execute a change", "Variable Grown Dynamic Generic Escapes Inlines", func(name string) bool {
		output, _ := exec.Command(binary, "-test.bench=^"+name+"$", "-test.benchtime=1x").CombinedOutput()
		function, trapped := image.Trapped(string(output))
		return trapped && function != ""
	})
}

func TestARemovedInitialiserCannotBeSeenThrough(t *testing.T) {
	before := NewListing()
	before.Add("m.init.0 STEXT size=8 args=0x0")
	if _, err := Compare(before, NewListing(), nil, nil); err == nil {
		t.Error("got no error")
	}
}

func TestOpensSeesOtherPrograms(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux reports opened files")
	}
	dir := t.TempDir()
	for _, name := range []string{"a", "b"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for command, want := range map[string]bool{"cat a": true, "cat b": false, "ls": true} {
		cmd := exec.Command("sh", "-c", command)
		cmd.Dir = dir
		if got, err := Opens(dir, []string{"a"}, cmd.Run); got != want || err != nil {
			t.Errorf("%s: got %t, %v", command, got, err)
		}
	}
}
