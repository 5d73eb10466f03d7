package readout

import (
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/lazyregexp"
)

// label matches a label; the group that took part holds the word that names the
// part. Words that also stand before a bare answer, as in "result 2", count
// only with a colon or the like after the digit.
var label = lazyregexp.New(`(?i)` +
	`(?:^ *1[13] *[(\[/,-]? *|\b|_|\d+)(?:part|pt|p)[ _#.-]*0?(1|2|one|two)\b(?:(?: of |/)2\b)?` +
	`|(?:\b|_)part[ _-]*(a|b|ii|i)\b` +
	`|\b(?:answer|ans|solution|result|star|puzzle|task|problem)[ _#-]*(1|2|one|two|a|b)['"]? *(?:[:=]|is\b)` +
	`|\b(first|second) (?:part|star|answer|solution|half)\b` +
	`|\b(silver|gold) *[:=]` +
	`|^ *(?:day ?)?1[13][._-]?(1|2|a|b) *:` +
	`|^ *[#(\[]?(1|2|a|b)[:)\]]`)

// findLabels returns the labels in a line, as [regexp.Regexp.FindAllStringSubmatchIndex] does.
func findLabels(line string) [][]int {
	if !mayHaveLabel(line) {
		return nil
	}
	return label().FindAllStringSubmatchIndex(line, budget/minCost+1) // One more would be over budget.
}

var (
	labelWords = strings.Fields("part ans solution result star puzzle task problem first second silver gold")
	shortLabel = lazyregexp.New(`pt?[ _#.-]*0?(?:1|2|one|two)\b`)
	leadLabel  = lazyregexp.New(`^ *(?:(?:day ?)?1[13][._-]?|[#(\[])?[12ab] *[:)\]]`)
)

// mayHaveLabel is true of every line that label matches. It is many times quicker
// than that expression, which counts where a solver prints a long log.
func mayHaveLabel(line string) bool {
	line = strings.ToLower(strings.ToUpper(line))
	return containsAny(line, labelWords) || leadLabel().MatchString(line) || shortLabel().MatchString(line)
}

func containsAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// unlabelled is the part of a section that no label claims.
const unlabelled = Both

// A section is a line of output, or the piece of one that a label claims.
type section struct {
	part Part
	line int    // counted from 0
	text string // without the label
}

func (s section) isLabelled() bool { return s.part != unlabelled }

// splitSections drops empty lines and gives each label its text. That is the whole
// line if the line has one label, and otherwise the text up to the next label.
func (s *search) splitSections(lines []string) []section {
	sections := make([]section, 0, len(lines))
	for n, line := range lines {
		labels := findLabels(line)
		if labels == nil && strings.TrimSpace(line) != "" {
			sections = append(sections, section{unlabelled, n, line})
		}
		for i, at := range labels {
			text := line[at[1]:]
			if i+1 < len(labels) {
				text = line[at[1]:labels[i+1][0]]
			} else if i == 0 {
				text = line[:at[0]] + " " + text
			}
			if !s.spend(text) {
				return nil
			}
			sections = append(sections, section{namedPart(line, at), n, text})
		}
	}
	return sections
}

func namedPart(line string, groups []int) Part {
	word := label().ExpandString(nil, "$1$2$3$4$5$6$7", line, groups)
	if slices.Contains([]string{"1", "one", "a", "i", "first", "silver"}, strings.ToLower(string(word))) {
		return Part1
	}
	return Part2
}

var (
	// answerWord matches a word that presents an answer without naming its part.
	answerWord = lazyregexp.New(`(?i)\b(?:answer|ans|result|solution|output)\b`)
	// progressWord matches a word that tells what the solver is doing.
	progressWord = lazyregexp.New(`(?i)\b(?:solv|runn|start|comput|calculat|process|work|finish|complet)(?:ing|ed)\b` +
		`|\b(?:took|done)\b`)
	failureWord = lazyregexp.New(`(?i)\b(?:fail(?:ed|ure)?|error|none|skipped|todo|not)\b`)
	afterColon  = lazyregexp.New(`[:=] *[\pL\d]`)
)

// isHeading reports whether a label only announces its part, as in "Solving part 1 with 900 dots".
func (s section) isHeading() bool {
	return progressWord().MatchString(s.text) && !afterColon().MatchString(s.text)
}

// A finder sees values of one kind, numbers or letters, in a line.
type finder struct {
	beside func(text string) []string // on a label's line, or after a word such as "Output"
	alone  func(text string) []string // with nothing else on the line
	within func(text string) []string // among other words
}

// labelled collects the candidates for a part. A label's answer is beside it, or
// else in the lines up to the next label. A value that is merely among the
// words of those lines counts only if no label of the part has a plainer one.
func (s *search) labelled(sections []section, part Part, find finder) (values []string, hasLabel bool) {
	var guesses []string
	for i, own := range sections {
		if own.part != part {
			continue
		}
		hasLabel = true
		var beside []string
		if own.isHeading() {
			guesses = append(guesses, find.within(own.text)...)
		} else {
			beside = find.beside(own.text)
		}
		// Without a colon the value may be a remark, as in "Part 1 on 900 dots".
		if values = append(values, beside...); beside != nil && afterColon().MatchString(own.text) {
			continue
		}
		failed := failureWord().MatchString(own.text)
		for _, below := range s.afford(leadingUnlabelled(sections[i+1:])) {
			if answerWord().MatchString(below.text) && find.beside(below.text) != nil { // as in "Output: 17"
				values = append(values, find.beside(below.text)...)
			} else if alone := find.alone(below.text); alone != nil && beside == nil {
				values = append(values, alone...)
			} else if !failed && values == nil {
				guesses = append(guesses, find.within(below.text)...)
			}
		}
	}
	if values == nil {
		return guesses, hasLabel
	}
	return values, hasLabel
}

// leadingUnlabelled returns the sections before the first label.
func leadingUnlabelled(sections []section) []section {
	return sections[:firstOrEnd(sections, section.isLabelled)]
}
