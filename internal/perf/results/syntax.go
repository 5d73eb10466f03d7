package results

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/foldhex/foldhex/internal/lazyregexp"
)

// The lines of go test and the runtime, without their indentation. Tabs may
// have become spaces.
var (
	verdictLine = lazyregexp.New(`--- (FAIL|SKIP): (\S+)`)
	packageLine = lazyregexp.New(`^(ok|FAIL)\s+(\S+)(?:\s+(\[\w+ failed\])|\s+[\d.]+s\b.*|\s+\(cached\).*)$` +
		`|^(FAIL)(?:\t(\S+)| +(\S+/\S+))$`)
	crashLine   = lazyregexp.New(`^(?:panic: |fatal error: |signal: |exit status \d+$|SIG[A-Z]+: |\*\*\* Test killed)`)
	stackFrame  = lazyregexp.New(`^\S+\.Benchmark([\pL\pN_]+)(?:\.func[\d.]+)?\(.*\)$`)
	logLine     = lazyregexp.New(`^\S+\.go:\d+:(?: |$)`)
	configLine  = lazyregexp.New(`^(\p{Ll}[^\s\p{Lu}:]*):(?:\s+(.*))?$`)
	versionLine = lazyregexp.New(`^go version (go\S+) \S+/\S+$`)
	nameSyntax  = lazyregexp.New(`^(?:[\p{Lu}\p{Lo}\pN_][\pL\pN_]*(?:-\d+|/.*)?|-\d+|/.+)$`)

	// A name behind output that had no line end: go test pads it and adds a tab.
	lateName = lazyregexp.New(`Benchmark\S* *\t|Benchmark\S+ +\d+ +\S+ ns/op`)
)

const (
	namePrefix = "Benchmark"
	timeUnit   = "ns/op"

	wholePackage = "*" // stands for a name in an "# unaccounted" comment
)

// cutName splits "BenchmarkName rest" after the name.
func cutName(line string) (name, rest string) {
	line = line[len(namePrefix):]
	if end := strings.IndexFunc(line, unicode.IsSpace); end >= 0 {
		return line[:end], line[end:]
	}
	return line, ""
}

// padded reports whether what follows a name starts as go test starts it, with
// spaces and a tab.
func padded(rest string) bool {
	return strings.HasPrefix(rest, " ") && strings.HasPrefix(strings.TrimLeft(rest, " "), "\t")
}

// tabBecameSpaces reports whether a name and what follows it look padded, but for the tab.
func tabBecameSpaces(name, rest string) bool {
	_, procs := cutProcs(name)
	return procs > 1 && strings.HasPrefix(rest, "  ")
}

// surelyNumbers reports whether text that parses as a count and measurements
// cannot be a benchmark's own output, such as "5 10 apples". It must have a
// time, a failure, or the tab that go test puts after the count.
func surelyNumbers(text string) bool {
	text = strings.TrimSpace(text)
	afterCount := strings.TrimLeft(text, "0123456789")
	return afterCount != text && (strings.Contains(text, timeUnit) || strings.HasPrefix(afterCount, "\t") ||
		slices.Contains(bySeverity, Failure(text[strings.LastIndexAny(text, " \t")+1:])))
}

// trailingNumbers returns the count and measurements that end a line, or "".
// Other output may stand before them, even with no space in between.
func trailingNumbers(line string) string {
	rest, pairs := line, 0
	for {
		beforeUnit, unit := cutLastField(rest)
		beforeValue, value := cutLastField(beforeUnit)
		if !isNumber(value) || isNumber(unit) {
			break
		}
		rest = beforeValue
		pairs++
	}
	rest = strings.TrimRight(rest, " \t")
	start := len(strings.TrimRight(rest, "0123456789"))
	const countDigits = 10 // go test stops at 1e9 iterations
	start = max(start, len(rest)-countDigits)
	if pairs == 0 || !surelyNumbers(line[start:]) {
		return ""
	}
	const countWidth = 8 // to which go test pads the count
	if len(rest) < countWidth && !surelyNumbers(strings.ReplaceAll(line[start:], "\t", " ")) {
		return ""
	}
	return line[start:]
}

func cutLastField(s string) (before, field string) {
	s = strings.TrimRight(s, " \t")
	start := strings.LastIndexAny(s, " \t") + 1
	return s[:start], s[start:]
}

func isNumber(s string) bool {
	_, err := strconv.ParseFloat(s, 64)
	return err == nil
}
