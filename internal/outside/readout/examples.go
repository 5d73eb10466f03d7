package readout

import (
	"strings"

	"github.com/foldhex/foldhex/internal/lazyregexp"
)

var (
	exampleWord     = lazyregexp.New(`(?i)(?:\b|_)(?:example|sample|test|demo)(?:s|ing|\d+|input|data)?(?:\b|_)`)
	testWord        = lazyregexp.New(`(?i)(?:\b|_)test(?:s|ing)?(?: #\d+|\b|_)`)
	realWord        = lazyregexp.New(`(?i)\b(?:real|actual|puzzle|input|full|main)\b`)
	numberedExample = lazyregexp.New(`(?i)(?:example|sample|test) #?\d\b`)
	// notAnExample matches uses of such a word that do not make the line an example:
	// an absolute path, a report on tests, and the example's answer after the real one.
	notAnExample = lazyregexp.New(`(?i)(?:^|[\s("'])(?:[a-z]:)?[/\\]\S+[/\\]\S*\w` +
		`|(?:\d+ )?\b(?:example|sample|test)s?[ :.]*(?:passed|pass|ok|done)\b` +
		`|\((?:example|sample|test)[^()\d]*[:=] *\d+\) *$`)
)

// isExample reports whether a line has a word that marks an example. Most lines
// have none, and are spared the regular expression.
func isExample(line string) bool {
	return containsAny(strings.ToLower(line), []string{"ample", "test", "demo"}) && exampleWord().MatchString(line)
}

// eraseExamples erases what a solver prints about the puzzle's example, or its own tests.
func (s *search) eraseExamples(lines []string) {
	for n, line := range lines {
		if isExample(line) && s.spend(line) {
			lines[n] = notAnExample().ReplaceAllString(line, " ")
		}
	}
	// These two are found once, and not for each heading, or the search would be quadratic.
	nextReal, last := -1, len(lines)-1
	for last >= 0 && lines[last] == "" {
		last--
	}
	for n, line := range lines {
		if s.exhausted() || !isExample(line) {
			continue
		}
		lines[n] = ""
		switch {
		case findLabels(line) != nil:
			eraseBelowLabel(lines[n:], numbersIn(label().ReplaceAllString(line, " ")) != nil)
		case numbersIn(numberedExample().ReplaceAllString(line, " ")) == nil: // a heading
			if nextReal < n {
				nextReal = n + 1 + firstOrEnd(lines[n+1:], isReal)
			}
			// The lines below a heading are erased only if a later heading shows where the example ends.
			if nextReal < last {
				clear(lines[n:nextReal])
			}
		}
	}
}

// eraseBelowLabel erases the lines from an example's label to the next one. If the
// label has its number beside it, only a picture there is still the example's.
func eraseBelowLabel(lines []string, hasNumber bool) {
	end := 1 + firstOrEnd(lines[1:], func(l string) bool { return findLabels(l) != nil || isReal(l) })
	for n, line := range lines[:end] {
		if !hasNumber || end < len(lines) && isRow(line) {
			lines[n] = ""
		}
	}
}

func isReal(line string) bool {
	return realWord().MatchString(line) && !isExample(line)
}
