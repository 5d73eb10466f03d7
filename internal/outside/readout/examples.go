package readout

import "slices"

var (
	exampleWord     = pattern{expr: `(?i)(?:\b|_)(?:example|sample|test|demo)(?:s|ing|\d+|input|data)?(?:\b|_)`}
	realWord        = pattern{expr: `(?i)\b(?:real|actual|puzzle|input|full|main)\b`}
	numberedExample = pattern{expr: `(?i)(?:example|sample|test) #?\d\b`}
	// notAnExample matches what has an example's word, and yet marks none: an
	// absolute path, a report on tests, and the example's answer after the real one.
	notAnExample = pattern{expr: `(?i)(?:^|[\s("'])(?:[a-z]:)?[/\\]\S+[/\\]\S*\w` +
		`|(?:\d+ )?\b(?:example|sample|test)s?[ :.]*(?:passed|pass|ok|done)\b` +
		`|\((?:example|sample|test)[^()\d]*[:=] *\d+\) *$`}
)

// eraseExamples erases what a solver prints about the puzzle's example, or its own tests.
func eraseExamples(lines []string) {
	for n, line := range lines {
		if exampleWord.re().MatchString(line) {
			lines[n] = notAnExample.re().ReplaceAllString(line, " ")
		}
	}
	nextReal := -1 // found once for all the headings before it, or the search would be quadratic
	for n, line := range lines {
		if !exampleWord.re().MatchString(line) {
			continue
		}
		lines[n] = ""
		switch {
		case label.re().MatchString(line):
			eraseBelowLabel(lines[n:], numbersIn(label.re().ReplaceAllString(line, " ")) != nil)
		case numbersIn(numberedExample.re().ReplaceAllString(line, " ")) == nil: // a heading
			if nextReal < n {
				nextReal = nextLine(lines, n, isReal)
			}
			// Only a heading that another one ends says which lines it covers.
			if slices.ContainsFunc(lines[min(nextReal+1, len(lines)):], func(l string) bool { return l != "" }) {
				clear(lines[n:nextReal])
			}
		}
	}
}

// eraseBelowLabel erases the lines from an example's label to the next one. If the
// label has its number beside it, only a picture there is still the example's.
func eraseBelowLabel(lines []string, hasNumber bool) {
	end := nextLine(lines, 0, func(l string) bool { return label.re().MatchString(l) || isReal(l) })
	for n, line := range lines[:end] {
		if !hasNumber || end < len(lines) && isRow(line) {
			lines[n] = ""
		}
	}
}

func isReal(line string) bool {
	return realWord.re().MatchString(line) && !exampleWord.re().MatchString(line)
}

// nextLine returns the index of the first line after n that matches, or len(lines).
func nextLine(lines []string, n int, matches func(string) bool) int {
	if i := slices.IndexFunc(lines[n+1:], matches); i >= 0 {
		return n + 1 + i
	}
	return len(lines)
}
