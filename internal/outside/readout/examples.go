package readout

import "slices"

var (
	exampleWord = pattern{expr: `(?i)(?:\b|_)(?:example|sample|test|demo)(?:s|ing|\d+)?(?:\b|_)`}
	realWord    = pattern{expr: `(?i)\b(?:real|actual|puzzle|input|full)\b`}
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
		case numbersIn(label.re().ReplaceAllString(line, " ")) != nil: // its answer is on this line
		case label.re().MatchString(line): // its answer is below
			clear(lines[n:nextLine(lines, n, func(l string) bool { return label.re().MatchString(l) || isReal(l) })])
		default:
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
