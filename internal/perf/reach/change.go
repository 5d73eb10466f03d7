package reach

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/lazyregexp"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// A Change is the difference between the old and the new code of one test binary.
type Change struct {
	// Functions are those of the new side whose code or data differs, or that are new. They are sorted.
	Functions []string

	listing    *Listing
	isLinked   func(function string) bool
	referrers  map[string][]string
	startUp    []string            // These symbols lead to all that runs outside the benchmark functions.
	benchmarks map[string][]string // A function's name has a symbol in the package, or in its external tests.
	// References lead from these symbols to a function that has changed, opens files, or starts a program.
	toChange, toFiles, toPrograms map[string]bool
}

// Compare finds the functions that differ. The error says why the listings cannot show which
// of the benchmark functions lead there. Opens tells whether a package outside the listing can open files.
func Compare(before, after *Listing, benchmarks []string, opens func(importPath string) bool) (*Change, error) {
	c := &Change{listing: after, referrers: map[string][]string{}, benchmarks: map[string][]string{}}
	c.isLinked = after.isFunction // Until the binary has been read, any function may be in it.
	var differing []string
	for name, definitions := range after.symbols {
		for _, s := range definitions {
			for _, target := range s.references {
				if after.symbols[target] == nil {
					target = strings.TrimSuffix(target, "·f") // This is the value of a function.
				}
				c.referrers[target] = append(c.referrers[target], name)
			}
		}
		c.classify(name)
		isComparable := before != after && !after.isNumbered(name)
		if isComparable && !slices.Equal(before.fingerprints(name, 0), after.fingerprints(name, 0)) {
			differing = append(differing, name)
		}
	}
	for _, name := range benchmarks {
		if c.benchmarks[name] == nil {
			return nil, fmt.Errorf("the compiler's listing lacks %s", name)
		}
	}
	initialiser := regexp.MustCompile(`\.init(\.\d+)?$`)
	for name := range before.symbols {
		if before.isFunction(name) && after.symbols[name] == nil && initialiser.MatchString(name) {
			return nil, fmt.Errorf("%s no longer runs at start-up", name)
		}
	}
	// A function differs if its data does. One that only calls it is the same.
	c.Functions = lists.Where(slices.Sorted(maps.Keys(c.leadingTo(differing, false))), after.isFunction)
	c.toChange, c.toFiles = c.leadingTo(c.Functions, true), c.leadingTo(c.fileOpeners(opens), true)
	c.toPrograms = c.leadingTo(strings.Fields(`os/exec.Command os/exec.CommandContext os/exec.(*Cmd).Run
		os/exec.(*Cmd).Start os.StartProcess syscall.ForkExec`), true)
	return c, nil
}

// classify notes a symbol at which the program can be entered.
func (c *Change) classify(name string) {
	switch short := name[strings.LastIndex(name, ".")+1:]; {
	case short == "inittask", short == "TestMain", strings.Contains(name, "_cgoexp_"):
		c.startUp = append(c.startUp, name)
	case strings.HasPrefix(short, "Benchmark") && c.listing.isFunction(name):
		c.benchmarks[short] = append(c.benchmarks[short], name)
	}
}

// leadingTo returns some symbols, and all that refer to them by any path. Unless it is
// to go through functions, a path ends at the first.
func (c *Change) leadingTo(targets []string, throughFunctions bool) map[string]bool {
	found := map[string]bool{}
	for queue := slices.Clone(targets); len(queue) > 0; queue = queue[1:] {
		if name := queue[0]; !found[name] {
			found[name] = true
			if throughFunctions || !c.listing.isFunction(name) {
				queue = append(queue, c.referrers[name]...)
			}
		}
	}
	return found
}

func (c *Change) leadingToLinked(functions []string) map[string]bool {
	return c.leadingTo(lists.Where(functions, c.isLinked), true)
}

// fileOpeners returns the symbols outside the listing through which a file can be opened by its name.
func (c *Change) fileOpeners(opens func(importPath string) bool) (names []string) {
	symbol := regexp.MustCompile(`^(?:type:|go:itab\.)?\*?((?:[^\[(]*/)?[^.\[(]*)\.(.*)`)
	harmless := regexp.MustCompile(`^(Exit|Args|Std(in|out|err)|\w*[eE]nv\w*|Getpid|Err\w+|\(\*File\)\.\w+|File\b.*)$`)
	for name := range c.referrers {
		parts := symbol.FindStringSubmatch(name)
		if c.listing.symbols[name] != nil || parts == nil || parts[1] == "os" && harmless.MatchString(parts[2]) {
			continue
		}
		if name == "runtime.cgocall" || opens(strings.ReplaceAll(parts[1], "%2e", ".")) {
			names = append(names, name)
		}
	}
	return names
}

// leads reports whether a benchmark function, or what runs before it, is among some symbols.
func (c *Change) leads(benchmark string, symbols map[string]bool) bool {
	entries := slices.Concat(c.benchmarks[benchmark], c.startUp)
	return slices.ContainsFunc(entries, func(name string) bool { return symbols[name] })
}

// MayExecute reports whether a benchmark function could execute a changed function.
func (c *Change) MayExecute(benchmark string) bool { return c.leads(benchmark, c.toChange) }

// MayExecuteAny is MayExecute for some of the changed functions.
func (c *Change) MayExecuteAny(benchmark string, functions []string) bool {
	return c.leads(benchmark, c.leadingToLinked(functions))
}

// MayStartPrograms reports whether a benchmark function could start a program, such as its own binary.
func (c *Change) MayStartPrograms(benchmark string) bool { return c.leads(benchmark, c.toPrograms) }

// MayOpenFiles reports whether a benchmark function could open a file.
func (c *Change) MayOpenFiles(benchmark string) bool { return c.leads(benchmark, c.toFiles) }

// Written returns the changed functions that a reader would look for in the source: neither
// the compiler's own nor those of test files. A package's init counts, as it sets the variables.
func (c *Change) Written() []string {
	return lists.Where(c.Functions, func(name string) bool {
		file := c.start(name).file
		isWritten := strings.HasSuffix(file, ".go") || strings.HasSuffix(name, ".init")
		return isWritten && !strings.HasSuffix(file, "_test.go") && !strings.HasSuffix(name, "_test.init")
	})
}

func (c *Change) lines(name string) []position { return c.listing.symbols[name][0].lines }

// start returns the first line of a function. Data has none.
func (c *Change) start(name string) position { return cmp.Or(c.lines(name)...) }

// Within returns the changed functions whose code a trap stands for: the function
// itself, its other instances if it is generic, and those that were inlined into them.
func (c *Change) Within(trapped string) []string {
	isStart := map[position]bool{}
	for name := range c.listing.symbols {
		isStart[c.start(name)] = true
	}
	instances := lists.Where(c.Functions, func(name string) bool { return Generic(name) == trapped })
	inside := map[position]bool{}
	for _, p := range lists.Flat(instances, c.lines) {
		for p.line > 0 && !isStart[p] { // A line belongs to the last function that starts at or above it.
			p.line--
		}
		inside[p] = true
	}
	return lists.Where(c.Functions, func(name string) bool {
		isWritten := strings.HasSuffix(c.start(name).file, ".go")
		return Generic(name) == trapped || isWritten && inside[c.start(name)]
	})
}

var typeArguments = lazyregexp.New(`\[.*\]`)

// Generic returns a function's name without its type arguments, as a traceback shows it.
func Generic(name string) string {
	name = strings.ReplaceAll(name, "·", ".") // The linker does the same.
	return typeArguments().ReplaceAllLiteralString(name, "[...]")
}
