package measure

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// This file holds the decisions of a comparison. Its functions start no process and touch no file.

// A Shard is one of several equal parts of the selected benchmark functions. The zero value is the whole.
type Shard struct{ Number, Of int }

// has reports whether the function at an index of the sorted selection belongs to the shard.
func (s Shard) has(index int) bool { return s.Of == 0 || index%s.Of == s.Number-1 }

// testFilesOf picks a package's test files and its testdata from paths within a copy.
func testFilesOf(folder string, paths []string) []string {
	return lists.Where(paths, func(name string) bool {
		isTest := path.Dir(name) == folder && strings.HasSuffix(name, "_test.go")
		return folder != "" && (isTest || strings.HasPrefix(name+"/", path.Join(folder, "testdata")+"/"))
	})
}

// blamed returns the laid files that a compiler's message names, such as the tests of a new function, or else all.
func blamed(message string, laid []string) []string {
	words := strings.FieldsFunc(message, func(r rune) bool { return strings.ContainsRune(" \t\n/\\:", r) })
	named := lists.Where(laid, func(name string) bool { return slices.Contains(words, path.Base(name)) })
	if len(named) > 0 {
		return named
	}
	return laid
}

// edited returns the functions of one side whose text the other does not have.
func edited(declared, other []gotest.Declaration) []string {
	return lists.Each(without(declared, other), func(d gotest.Declaration) string { return d.Name })
}

// machineFault returns an error if some output shows that the machine has failed, and not the code.
// A benchmark can use up memory or open files by itself, so those count only in a build.
func machineFault(output string, isBuild bool) error {
	signs := []string{"no space left on device", "disk quota exceeded"}
	if isBuild {
		signs = append(signs, "cannot allocate memory", "out of memory", "too many open files", "signal: killed")
	}
	for _, sign := range signs {
		if strings.Contains(strings.ToLower(output), sign) {
			return fmt.Errorf("this machine has failed, and not the code: %s\n%s", sign, output)
		}
	}
	return nil
}

// blindSpot names a difference between two builds that the compiler's listing does not show, or returns "".
func blindSpot(before, after gotest.Inputs, differing []string) string {
	for _, pair := range [][2][]string{{after.Outside, before.Outside}, {before.Outside, after.Outside}} {
		if only := without(pair[0], pair[1]); len(only) > 0 {
			return "only one side has " + only[0]
		}
	}
	unlisted := slices.Concat(before.OtherFiles, after.OtherFiles, before.Vendored, after.Vendored)
	if names := lists.Common(unlisted, differing); len(names) > 0 {
		return names[0] + " differs, and is embedded, vendored, or built with C or assembly"
	}
	if i := slices.IndexFunc(differing, func(name string) bool { return path.Base(name) == "default.pgo" }); i >= 0 {
		return differing[i] + " differs"
	}
	return ""
}

// sameCode reports whether two builds without a blind spot must compile to the same code.
func sameCode(before, after gotest.Inputs, differing []string) bool {
	return slices.Equal(before.GoFiles, after.GoFiles) && slices.Equal(before.Languages, after.Languages) &&
		len(lists.Common(after.GoFiles, differing)) == 0
}

func without[T comparable](items, others []T) []T {
	return lists.Where(items, func(item T) bool { return !slices.Contains(others, item) })
}

// isData reports whether a file may well be a program's input. Source code, prose and the settings
// of tools are not, unless they lie among test data or the program names them or their kind.
func isData(name string, mentions func(text string) bool) bool {
	base, extension := path.Base(name), path.Ext(name)
	word := strings.ToUpper(strings.TrimSuffix(base, extension))
	switch {
	case strings.Contains("/"+name, "/testdata/"):
		return true
	case extension == ".go", extension == ".md", extension == ".rst", extension == ".adoc":
		return slices.ContainsFunc([]string{base, `"` + extension + `"`, "*" + extension, "%s" + extension}, mentions)
	case strings.HasPrefix(name, ".git"), strings.HasPrefix(base, ".golangci"), strings.HasPrefix(base, "go."),
		slices.Contains([]string{"README", "CHANGELOG", "CHANGES", "LICENSE", "NOTICE", "AUTHORS", "MAKEFILE"}, word):
		return mentions(base)
	}
	return true
}

// The files that differ between the sides, by the kind that is hardest to rule out.
type fileChange int

const (
	noFiles     fileChange = iota
	onlySource             // No file that differs is data.
	someData               // One is data.
	removedData            // One is data, and the new side lacks it. No watch can show an attempt to open that.
)

// A test is what it takes to know whether a change reaches a benchmark function.
type test int

const (
	knownUnreached test = iota
	briefTrial          // Its first iterations show which files it opens.
	fullTrial           // A function or a file may be needed late, as for a flush, so it takes an ordinary run.
	knownReached
)

// abilities are what a benchmark function could do, by the references in its code.
type abilities struct {
	execute    bool // It could run changed code.
	openFiles  bool
	evadeTraps bool // None can be set, or it could start its own binary, whose death may go unseen.
}

func testFor(could abilities, files fileChange) test {
	switch {
	case could.execute && could.evadeTraps, could.openFiles && files == removedData:
		return knownReached
	case could.execute, could.openFiles && files == someData:
		return fullTrial
	case could.openFiles && files == onlySource:
		return briefTrial
	}
	return knownUnreached
}

// A trial is what a watched run of a benchmark function showed.
type trial struct{ trapped, readChange, failed bool }

// reached reports whether a function must be measured. A run that failed proves
// nothing about the rest of its code, unless none of that differs.
func (t trial) reached(codeDiffers bool) bool {
	return t.trapped || t.readChange || t.failed && codeDiffers
}

// trouble is what went wrong when a package was built and listed.
type trouble struct {
	anywhere   bool // A build or a benchmark failed or was skipped, or something looked for a postponed file.
	onlyOld    bool // A benchmark did so on the old side, and not on the new.
	untracked  bool // The old side could still be given untracked files.
	laidTests  bool // The old side ran test files that are not its own.
	largeFiles bool // Large ignored files have been left out so far.
}

// A remedy is a change to the set-up, after which a package gets another try.
type remedy int

const (
	noRemedy remedy = iota
	addUntracked
	useOwnTests
	addLargeFiles
)

// remedy returns the cheapest thing that has not been tried.
func (t trouble) remedy() remedy {
	switch {
	case t.onlyOld && t.untracked:
		return addUntracked
	case t.onlyOld && t.laidTests:
		return useOwnTests
	case t.anywhere && t.largeFiles:
		return addLargeFiles
	}
	return noRemedy
}

// matchVariants pairs the benchmarks of one function by their names. Names that hold an address
// are paired in their order. A benchmark whose parent failed or was skipped on the old side is
// not new, since the old side never got that far, and so it inherits that failure.
func matchVariants(olds, news []*variant) (matches []*benchmark) {
	left := slices.Clone(olds)
	take := func(same func(old string) bool) *variant {
		i := slices.IndexFunc(left, func(v *variant) bool { return same(v.Name) })
		if i < 0 {
			return nil
		}
		found := left[i]
		left = slices.Delete(left, i, i+1)
		return found
	}
	for _, v := range news {
		old := take(func(old string) bool { return old == v.Name })
		matches = append(matches, &benchmark{path: v.Name, variants: []*variant{old, v}})
	}
	shapes := map[string]int{}
	for _, m := range matches {
		if m.variants[oldSide] != nil {
			continue
		}
		shape := gotest.Shape(m.path)
		if old := take(func(old string) bool { return gotest.Shape(old) == shape }); old != nil {
			m.variants[oldSide], m.path = old, shape
			if shapes[shape]++; shapes[shape] > 1 {
				m.path += "#" + strconv.Itoa(shapes[shape])
			}
			continue
		}
		for _, parent := range olds {
			if parent.Failure != nil && strings.HasPrefix(m.path, parent.Name+"/") {
				m.variants[oldSide] = new(*parent)
				take(func(old string) bool { return old == parent.Name })
			}
		}
	}
	onlyOld := func(v *variant) *benchmark { return &benchmark{path: v.Name, variants: []*variant{v, nil}} }
	return append(matches, lists.Each(left, onlyOld)...)
}

// groupOf returns the runs that a benchmark gets, or nil if it gets none.
func groupOf(old, current *variant) *run.Group {
	switch {
	case current == nil || current.Failure != nil:
		return nil
	case old == nil || old.Failure != nil: // With nothing to compare it with, one run shows that it works.
		return &run.Group{Variants: []*run.Variant{&current.Variant}, Rounds: 1}
	}
	return &run.Group{Variants: []*run.Variant{&old.Variant, &current.Variant}, Paired: true}
}

// doubtAbout says why a benchmark's runs do not account for it, or returns "".
// Lacks is what the old side's copy is known to lack.
func doubtAbout(old, current *variant, lacks []string) string {
	switch hint := onLines(lacks); {
	case current == nil || current.Failure != nil:
		return "" // It is missing, failed, or declined by both sides.
	case old == nil && hint != "":
		return "the old side does not have it, but is incomplete:" + hint
	case old == nil:
		return ""
	case old.Failure != nil && old.Failure.Kind.Declined():
		return "the old side did not run it (" + string(old.Failure.Kind) + "); have git ignore the data " +
			"that it needs, make that with --prepare, or leave it out with --skip" + hint
	case old.Failure != nil:
		return "the old side failed; choose another --base, or leave it out with --skip: " + old.Failure.Reason + hint
	case len(current.Setbacks[run.Plain]) > 0 && len(old.Setbacks[run.Plain]) == 0:
		return "the new side failed in a run of its own and then worked, while the old side always worked"
	}
	return ""
}

// onLines starts a new line for each text.
func onLines(texts []string) string { return strings.Join(append([]string{""}, texts...), "\n") }

// crashOf returns the first run of a variant that went wrong and was repeated, or nil.
func crashOf(v *variant) *run.Failure {
	for _, f := range slices.Concat(v.Setbacks[:]...) {
		if f.Kind == results.Crashed || f.Kind == results.Failed {
			return f
		}
	}
	return nil
}
