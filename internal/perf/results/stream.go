package results

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// A stream follows the output of test binaries that run one after another.
//
// Plain go test prints a benchmark's name, runs it, and then prints its numbers,
// so anything that the benchmark prints comes in between. With -v it announces
// the name once, on a line of its own, and prints name and numbers together
// after each run. In both forms the header (goos, goarch, pkg, cpu) may come
// after the first failure, or never.
type stream struct {
	*reader
	output  LineSplitter // joins the pieces that -json cuts lines into
	jsonPkg string

	config    *Config
	changes   map[string]string // configuration lines since the last run
	logIndent int               // of the b.Log message being read, or 0
	process

	// The batch holds the benchmarks of one package, machine and version by name, until it
	// is known which package that is: its name may come only in the last line.
	batch      map[string]*Benchmark
	hasResults bool // some run in the batch gave numbers
}

// A process is what is known of the test binary that is printing.
type process struct {
	open      *openRun
	announced string // by -v, without the GOMAXPROCS suffix
	answered  bool   // the announced benchmark got numbers or a verdict
	suspect   string // to blame for a crash if nothing is open or announced

	round Round // from the last "# round" comment
	procs int   // from the last "# gomaxprocs" comment, or 0

	slowdown float64 // from a "# slowdown" comment, for the next result only

	hasHeader bool // it printed goos
	hasPkg    bool // it printed pkg
	finished  bool // it printed PASS or FAIL
	failed    bool
	died      bool // it printed what a panic or a signal leaves
	traced    bool // and then a stack trace
}

// An openRun is a name that still waits for its numbers.
type openRun struct {
	name    string
	line    int
	certain bool  // it has go test's form, and is no prose or damaged result
	damaged bool  // what follows it was meant as numbers
	problem error // why that is no result
}

func (r *reader) newStream(config *Config, jsonPkg string) *stream {
	s := &stream{reader: r, jsonPkg: jsonPkg, config: config, changes: map[string]string{}}
	s.batch = map[string]*Benchmark{}
	s.output.Emit = func(line string) { s.readLine(undecorate(line)) }
	return s
}

func (s *stream) close() {
	s.output.Flush()
	s.endProcess("")
}

// running reports whether a benchmark is certainly between its name and its numbers.
func (s *stream) running() bool { return s.open != nil && s.open.certain }

func (s *stream) readLine(raw string) {
	line := strings.TrimLeft(raw, " \t")
	switch {
	case line == "":
	case s.open != nil && !strings.Contains(line, namePrefix) && s.readNumbers(s.open.name, raw):
	case s.inLog(line, len(raw)-len(line)):
	case strings.HasPrefix(line, namePrefix) && s.readName(line):
	default:
		s.readOther(raw)
	}
}

// inLog reports whether a line is part of a b.Log message, whose later lines
// are indented further than its first.
func (s *stream) inLog(line string, indent int) bool {
	if s.logIndent == 0 || indent <= s.logIndent {
		s.logIndent = 0
		if indent > 0 && logLine().MatchString(line) {
			s.logIndent = indent
		}
	}
	return s.logIndent > 0
}

// readName reports whether a line that starts with "Benchmark" starts with a name.
func (s *stream) readName(line string) bool {
	name, rest := cutName(line)
	result, err := s.parseResult(name, rest)
	if err == nil && (!padded(rest) || surelyNumbers(rest)) {
		// A result in another form than go test's comes from the running benchmark
		// itself. One of its own name stands in for its numbers.
		if s.running() && !padded(rest) {
			if s.open.name == name {
				s.open = nil
			}
		} else {
			s.abandonRun()
		}
		s.record(name, result)
		return true
	}
	if !padded(rest) && !nameSyntax().MatchString(name) || name == "" {
		return false
	}
	if strings.Trim(rest, " ") == "" && !tabBecameSpaces(name, rest) { // Copying may have added spaces.
		if !s.running() {
			s.abandonRun()
			s.beginRun()
			s.announced, s.answered = name, false
		}
		return true
	}
	run := &openRun{name: name, line: s.line, problem: cmp.Or(err, errors.New("no numbers follow the name"))}
	run.damaged = strings.Contains(rest, timeUnit)
	run.certain = !run.damaged && (padded(rest) || rest[0] == '\t' || tabBecameSpaces(name, rest))
	if !run.certain && !run.damaged && s.running() {
		return false
	}
	s.abandonRun()
	s.beginRun()
	s.open = run
	// The rest may be numbers behind other output, a verdict, or a panic.
	if !s.readNumbers(name, rest) && !run.damaged && !s.readStatus(strings.TrimSpace(rest)) {
		s.readConfig(strings.TrimSpace(rest))
	}
	return true
}

// readNumbers reports whether text ends in the numbers of the named benchmark.
func (s *stream) readNumbers(name, text string) bool {
	numbers := trailingNumbers(text)
	if numbers == "" {
		return false
	}
	result, err := s.parseResult(name, numbers)
	if err != nil {
		return false
	}
	s.open = nil
	s.record(name, result)
	return true
}

// readOther reads a line that does not start with a name.
func (s *stream) readOther(raw string) {
	line := strings.TrimSpace(raw)
	isComment := strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "//")
	if !isComment && strings.Contains(line, namePrefix) && !strings.Contains(line, "--- ") {
		if at := lateName().FindStringIndex(raw); at != nil && s.readName(raw[at[0]:]) {
			return
		}
	}
	switch {
	case s.open != nil && s.readNumbers(s.open.name, raw):
	case isComment && s.readComment(line), s.readStatus(line), s.readConfig(line):
	case strings.HasPrefix(line, "Unit ") && strings.Contains(line, "="), strings.HasPrefix(line, "Unit\t"):
		s.readUnitLine(line)
	case s.running() || !strings.Contains(line, " "+timeUnit) || strings.Contains(line, "NaN "+timeUnit):
		// It is a benchmark's own output, or holds no time that could be lost.
	case s.readDetachedNumbers(raw):
	default:
		s.noteLine(s.line, "a time outside a result line; line left out")
	}
}

// readDetachedNumbers reports whether a line holds the numbers of a name that a
// log, by trimming its lines, left alone on one. That name only looked announced.
func (s *stream) readDetachedNumbers(raw string) bool {
	name, line := s.announced, strings.TrimSpace(raw)
	if name == "" || s.answered || !strings.HasPrefix(line, trailingNumbers(line)) {
		return false
	}
	s.announced = ""
	if !s.readNumbers(name, raw) {
		s.announced = name
	}
	return s.announced == ""
}

// readComment reports whether a line is one of the comments that a Writer writes.
func (s *stream) readComment(line string) bool {
	keyword, rest, _ := strings.Cut(strings.TrimPrefix(line, "# "), " ")
	first, rest, _ := strings.Cut(rest, " ")
	number, err := strconv.Atoi(first)
	switch experiment, isRound := strings.CutPrefix(rest, "of "); {
	case keyword == "round" && err == nil && isRound:
		s.round = Round{experiment, number}
	case keyword == "gomaxprocs" && err == nil && rest == "":
		s.procs = number
	case keyword == "slowdown" && rest == "":
		if factor, _ := strconv.ParseFloat(first, 64); Plausible(factor) {
			s.slowdown = factor
		}
	case keyword == "unreached" && first != "" && rest == "":
		s.file.Unreached = append(s.file.Unreached, Name{s.applyConfig().Get("pkg"), first})
	case keyword == "unaccounted":
		// A reason that was damaged on its way still stands.
		reason, _ := strconv.Unquote(rest)
		doubt := Doubt{s.applyConfig().Get("pkg"), strings.TrimPrefix(first, wholePackage), cmp.Or(reason, rest)}
		s.file.Unaccounted = append(s.file.Unaccounted, doubt)
	default:
		return false
	}
	return true
}

// readConfig reports whether a line has the form "key: value".
func (s *stream) readConfig(line string) bool {
	var key, value string
	if match := configLine().FindStringSubmatch(line); match != nil && !strings.Contains(line, timeUnit) {
		key, value = match[1], match[2]
	} else if match := versionLine().FindStringSubmatch(line); match != nil {
		key, value = "go", match[1]
	} else {
		return false
	}
	switch {
	case key == "goos":
		if s.hasHeader || s.finished || s.traced || s.open != nil || s.hasResults {
			s.endProcess("")
		}
		s.hasHeader, s.died = true, false
	case s.running():
		// This is the benchmark's own output. It printed the same key in its trial run, before
		// its name, where that was taken for configuration. That is undone, unless the key
		// is one of go test's own header, which stands in the same place.
		inHeader := !s.hasResults && s.hasHeader && slices.Contains([]string{"goarch", "pkg", "cpu"}, key)
		if !inHeader {
			delete(s.changes, key)
		}
		return true
	case s.announced != "" && s.hasHeader && !s.finished && key != "pkg" && key != "commit":
		return true // Under -v too, this is the output of the benchmark that was announced.
	}
	set(s.changes, key, value)
	return true
}

// readStatus reports whether a line tells how a benchmark, a test binary or a
// package ended.
func (s *stream) readStatus(line string) bool {
	switch verdict, pkg := verdictLine().FindStringSubmatch(line), packageLine().FindStringSubmatch(line); {
	case verdict != nil && verdict[1] == "FAIL":
		s.readVerdict(verdict[2], Failed)
	case verdict != nil:
		s.readVerdict(verdict[2], Skipped)
	case pkg != nil:
		s.readPackage(pkg[1] != "ok", cmp.Or(pkg[2], pkg[5], pkg[6]), pkg[3] != "")
	case line == "PASS" || line == "FAIL":
		if !s.running() {
			s.abandonRun()
			s.finished, s.failed, s.died = true, line == "FAIL", false
		}
	case crashLine().MatchString(line):
		s.died = true
	case s.died && strings.HasPrefix(line, "goroutine "):
		s.traced = true
	case s.traced && s.suspect == "" && stackFrame().MatchString(line):
		s.suspect = stackFrame().FindStringSubmatch(line)[1]
	default:
		return false
	}
	return true
}

func (s *stream) readVerdict(fullName string, failure Failure) {
	name, isBenchmark := strings.CutPrefix(fullName, namePrefix)
	if !isBenchmark {
		s.failed = s.failed || failure == Failed
		return
	}
	if s.finished && s.announced == "" {
		s.endProcess("") // This verdict is the next binary's, which has yet to print its header.
	}
	s.beginRun()
	s.answered = true
	if s.open != nil && sameBenchmark(s.open.name, name) {
		s.benchmark(s.open.name, true).fail(failure)
		s.open = nil
	} else {
		s.benchmark(name, false).fail(failure)
	}
}

// sameBenchmark reports whether full is name, with or without a GOMAXPROCS suffix.
func sameBenchmark(full, name string) bool {
	path, _ := cutProcs(full)
	return full == name || path == name
}

// readPackage reads the line with which the go command sums up a package.
func (s *stream) readPackage(failed bool, pkg string, unbuilt bool) {
	if failed {
		s.failedPackages[pkg] = true
	}
	if unbuilt {
		return // another package may be running
	}
	config := s.applyConfig()
	if !s.finished && s.hasHeader {
		s.answered = false // Under -v, the binary ended in a later run of the announced benchmark.
		if !failed && s.open == nil && s.announced == "" {
			s.noteLine(s.line, pkg+" ended without PASS: a benchmark may have ended the process")
		}
	}
	s.died = failed && (!s.hasPkg || pkg == config.Get("pkg"))
	s.failed = false
	s.endProcess(pkg)
}

// beginRun notes that a benchmark is starting.
func (s *stream) beginRun() {
	if s.finished && s.failed && !s.hasHeader {
		s.endProcess("")
	} else if s.finished {
		// No new header came, so a benchmark may have printed that PASS or FAIL itself.
		s.flush("")
		s.finished, s.failed, s.announced = false, false, ""
	}
	if !s.traced {
		s.died, s.suspect = false, ""
	}
}

// abandonRun deals with an open run whose numbers can no longer come.
func (s *stream) abandonRun() {
	run := s.open
	if run == nil {
		return
	}
	s.open = nil
	if run.certain || run.damaged && s.died {
		s.noteLine(run.line, namePrefix+run.name+" started and never got its numbers")
		s.benchmark(run.name, true).fail(Crashed)
		return
	}
	s.noteLine(run.line, run.problem.Error()+"; line left out")
	if run.damaged {
		s.benchmark(run.name, true) // it exists, even if no line of it can be used
	}
}

// endProcess charges what went wrong in a test binary to its benchmarks and its
// package. The go command's name for that package is pkg, if it gave one.
func (s *stream) endProcess(pkg string) {
	s.applyConfig()
	crashed := s.died && !s.finished
	switch started := s.hasHeader || s.hasResults; {
	case s.open != nil:
		s.abandonRun()
	case s.finished:
	case s.announced != "" && (crashed || started && !s.answered):
		s.benchmark(s.announced, false).fail(Crashed)
	case s.suspect != "" && crashed:
		s.benchmark(s.suspect, false).fail(Crashed)
	}
	// After "FAIL pkg", the go command ends with a FAIL that belongs to no package.
	isSummary := !s.hasHeader && len(s.batch) == 0 && len(s.failedPackages) > 0
	owner := s.flush(pkg)
	if pkg == "" && (s.failed || crashed) && !isSummary {
		s.failedPackages[owner] = true
	}
	s.process = process{}
}
