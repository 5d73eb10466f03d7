package readout

import (
	"strings"
)

// label matches a label; the group that took part holds the word that names the
// part. Words that also stand before a bare answer, as in "result 2", count
// only with a colon or the like after the digit.
var label = pattern(`(?i)` + strings.Join([]string{
	`(?:^ *1[13] *[(\[/,-]? *|\b|_|\d+)(?:part|pt|p)[ _#.-]*0?(1|2|one|two)\b`,
	`(?:\b|_)part[ _-]*(a|b|ii|i)\b`,
	`\b(?:answer|ans|solution|result|star|puzzle|task|problem)[ _#-]*(1|2|one|two|a|b)['"]? *(?:[:=]|is\b)`,
	`\b(first|second) (?:part|star|answer|solution|half)\b`,
	`\b(silver|gold) *[:=]`,
	`^ *(?:day ?)?1[13][._-]?(1|2|a|b) *:`,
	`^ *[#(\[]?(1|2|a|b)[:)\]]`,
}, "|"))

var partNames = map[string]Part{
	"1": Part1, "one": Part1, "a": Part1, "i": Part1, "first": Part1, "silver": Part1,
	"2": Part2, "two": Part2, "b": Part2, "ii": Part2, "second": Part2, "gold": Part2,
}

// unlabelled is the part of a section that no label claims.
const unlabelled = Both

// A section is a line of output, or the piece of one that a label claims.
type section struct {
	part Part
	line int    // counted from 0
	text string // without the label
}

// splitSections drops empty lines and gives each label its text: the whole line
// where it is the only one there, else what follows it up to the next.
func splitSections(lines []string) []section {
	var sections []section
	for n, line := range lines {
		labels := label().FindAllStringSubmatchIndex(line, -1)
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
			sections = append(sections, section{namedPart(line, at), n, text})
		}
	}
	return sections
}

func namedPart(line string, groups []int) Part {
	for i := 2; i < len(groups); i += 2 {
		if groups[i] >= 0 {
			return partNames[strings.ToLower(line[groups[i]:groups[i+1]])]
		}
	}
	return unlabelled
}

// labelled collects what find sees beside each label of a part or, where that
// is nothing, what findBelow sees on the next line.
func labelled(sections []section, part Part, find, findBelow func(string) []string) (values []string, hasLabel bool) {
	for i, s := range sections {
		if s.part != part {
			continue
		}
		found := find(s.text)
		if found == nil && i+1 < len(sections) && sections[i+1].part == unlabelled {
			found = findBelow(sections[i+1].text)
		}
		values, hasLabel = append(values, found...), true
	}
	return values, hasLabel
}
