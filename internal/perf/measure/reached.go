package measure

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/reach"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// findings are what the search for reached benchmarks has learnt, over all packages.
type findings struct {
	changed  map[string]bool // These functions differ, and are not in test files.
	executed map[string]bool // A benchmark executes these.
	partial  bool            // Not all benchmarks were watched, so no function is known to be unexecuted.
	compiled []string        // Some benchmark is built from each of these files.
}

// findReached builds a package, and returns the selected functions that have to be measured.
func (c *Comparison) findReached(ctx context.Context, p *testPackage) (reached []string, err error) {
	before, after := p.builds[oldSide], p.builds[newSide]
	canCompare := func() bool { return before.works() && after.works() && !c.All && c.sameSettings() }
	blind := func() string {
		if flag := after.side.tools.HidesCode(); flag != "" {
			return "under " + flag + " the compiled code cannot be compared"
		}
		return blindSpot(before.inputs, after.inputs, c.differingFor(p))
	}
	same := canCompare() && blind() == "" && sameCode(before.inputs, after.inputs, c.differingFor(p))
	needed := p.builds
	if same { // The old side is built only if something is measured.
		needed = []*build{after}
	}
	if err := inParallel(needed, func(b *build) error { return b.linkLaid(ctx) }); err != nil {
		return nil, err
	}
	if !canCompare() {
		c.partial = true
		return p.selected, nil
	}
	why := blind()
	if why == "" {
		s := &search{Comparison: c, side: after.side, binary: after.binary, differing: c.differingFor(p)}
		shared := lists.Where(lists.Where(p.selected, before.declares), after.declares)
		listing := before.listing
		if same {
			listing = after.listing
		}
		opens := func(importPath string) bool { return after.inputs.Opens[importPath] }
		if s.change, err = reach.Compare(listing, after.listing, lists.Each(shared, symbolOf), opens); err != nil {
			why = err.Error()
		} else if p.unreached, err = s.unreached(ctx, after.listing, shared); err != nil {
			return nil, err
		}
	}
	if why != "" {
		c.partial = true
		c.remark("%s: no benchmark could be left out, because %s.", p.path, why)
	}
	return without(p.selected, p.unreached), nil
}

func (c *Comparison) sameSettings() bool {
	sameGo := c.sides[oldSide].tools.Version == c.sides[newSide].tools.Version
	return sameGo && slices.Equal(c.Old.Flags, c.New.Flags) && slices.Equal(c.Old.Env, c.New.Env)
}

// A search finds the benchmark functions of one binary that a change reaches.
type search struct {
	*Comparison
	side      *side
	binary    *gotest.Binary
	differing []string
	change    *reach.Change
	image     *reach.Image
}

func symbolOf(function string) string { return "Benchmark" + function }

// unreached returns those of some functions that the change cannot reach.
func (s *search) unreached(ctx context.Context, listing *reach.Listing, functions []string) ([]string, error) {
	maps.Copy(s.changed, lists.Set(s.change.Written(), reach.Generic))
	if len(s.change.Functions) > 0 {
		var err error
		if s.image, err = s.change.ReadImage(s.binary.Path); err != nil {
			s.Note("the benchmarks that could execute a changed function are all measured: " + err.Error())
		}
	}
	files, tests := s.fileChange(listing), map[string]test{}
	for _, name := range functions {
		could := abilities{
			execute:    s.change.MayExecute(symbolOf(name)),
			openFiles:  s.change.MayOpenFiles(symbolOf(name)),
			evadeTraps: s.image == nil || s.change.MayStartPrograms(symbolOf(name)),
		}
		tests[name] = testFor(could, files)
	}
	if files >= someData {
		tests[""] = briefTrial // A library may read a file at start-up, which no listing shows.
	}
	trials, err := s.tryAll(ctx, tests)
	if err != nil || trials[""].readChange {
		s.partial = true
		return nil, err
	}
	reached := lists.Where(functions, func(name string) bool {
		return tests[name] == knownReached || trials[name].reached(len(s.change.Functions) > 0)
	})
	if s.history == nil {
		err = s.findExecuted(ctx, reached)
	}
	return without(functions, reached), err
}

func (s *search) fileChange(listing *reach.Listing) (worst fileChange) {
	mentioned := map[string]bool{}
	mentions := func(text string) bool {
		if _, known := mentioned[text]; !known {
			mentioned[text] = listing.Mentions(text)
		}
		return mentioned[text]
	}
	for _, name := range s.differing {
		switch _, err := os.Lstat(s.side.file(name)); {
		case !isData(name, mentions):
			worst = max(worst, onlySource)
		case err == nil:
			worst = max(worst, someData)
		default:
			return removedData
		}
	}
	return worst
}

// tryAll makes the trials that some functions need. Nothing is timed, so they use all cores.
func (s *search) tryAll(ctx context.Context, tests map[string]test) (map[string]trial, error) {
	isFull := func(name string) bool { return tests[name] == fullTrial }
	names := lists.Where(slices.Sorted(maps.Keys(tests)), func(name string) bool {
		return tests[name] == briefTrial || isFull(name)
	})
	path, trials := s.binary.Path, map[string]trial{}
	if len(names) > 0 && s.image != nil {
		var err error
		if path, err = s.withTraps(s.change.Functions); err != nil {
			return nil, err
		}
	}
	if full := lists.Where(names, isFull); len(full) > 0 {
		s.Note("watching " + render.Plural(len(full), "benchmark function") + " that may reach the change")
	}
	var mutex sync.Mutex
	return trials, inParallel(names, func(name string) error {
		var seen gotest.Trial
		// Another trial may open a file meanwhile, which costs only a needless measurement.
		opened, err := reach.Opens(s.side.root, s.differing, func() (err error) {
			seen, err = s.binary.Try(ctx, path, name, tests[name] == briefTrial)
			return err
		})
		mutex.Lock()
		defer mutex.Unlock()
		opened = opened || s.side.looksUp(seen.LookedUp, slices.Concat(s.differing, s.side.files.Postponed))
		// A benchmark that has deleted its folder has spoilt the trials of the others.
		trials[name] = trial{s.noteTrap(seen.Output), opened || s.binary.Vanished(), seen.Failed}
		return err
	})
}

// withTraps writes a copy of the binary that has traps in some functions, and returns its path.
func (s *search) withTraps(functions []string) (string, error) {
	path := filepath.Join(s.scratch, "traps.test")
	return path, s.image.Write(path, functions)
}

// noteTrap reports whether a run died of a trap, and notes which functions that shows to be executed.
func (s *search) noteTrap(output string) bool {
	if s.image == nil {
		return false
	}
	function, trapped := s.image.Trapped(output)
	if trapped {
		maps.Copy(s.executed, lists.Set(s.change.Within(function), reach.Generic))
	}
	return trapped
}

// findExecuted runs the reached functions again, each time without the traps that have been
// met, to learn which changed functions none of them executes. It gives up after a while.
func (s *search) findExecuted(ctx context.Context, reached []string) error {
	deadline := time.Now().Add(s.Time / 4)
	isOpen := func(function string) bool { return !s.executed[reach.Generic(function)] }
	for len(reached) > 0 && slices.ContainsFunc(s.change.Written(), isOpen) {
		traps := lists.Where(s.change.Functions, isOpen)
		if !s.change.MayExecuteAny(symbolOf(reached[0]), traps) {
			reached = reached[1:]
			continue
		}
		if s.image == nil || time.Now().After(deadline) {
			s.partial = true
			return nil
		}
		path, err := s.withTraps(traps)
		if err != nil {
			return err
		}
		seen, err := s.binary.Try(ctx, path, reached[0], false)
		if err != nil {
			return err
		}
		known := len(s.executed)
		if s.noteTrap(seen.Output); len(s.executed) == known {
			s.partial, reached = s.partial || seen.Failed, reached[1:]
		}
	}
	return nil
}

// looksUp reports whether some paths in the copy are among some of its files, or lie below them.
func (s *side) looksUp(paths map[string]bool, files []string) bool {
	for path := range paths {
		name := s.folderOf(path)
		if slices.ContainsFunc(files, func(file string) bool { return strings.HasPrefix(name+"/", file+"/") }) {
			return true
		}
	}
	return false
}

// anyLooksUp reports whether one of some functions looked up one of some files or folders when it was listed.
func (s *side) anyLooksUp(functions []*gotest.Function, files []string) bool {
	return slices.ContainsFunc(functions, func(f *gotest.Function) bool { return s.looksUp(f.LookedUp, files) })
}
