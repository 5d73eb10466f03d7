package readout

import (
	"fmt"
	"slices"
	"strings"
)

// aside matches numbers that say what they are, and are no answer: times, the
// puzzle's date, which fold is meant, and the digit of a label of unknown form.
var aside = pattern(`(?i)` + strings.Join([]string{
	`\d[\d.,_]* ?(?:[nuµμm]?s|(?:nano|micro|milli)?sec(?:ond)?s?)\b`,
	`\b(?:time|runtime|elapsed|duration)(?: taken)?[ :=]+\d[\d.:e-]*`,
	`\b(?:advent of code|aoc|year)[ :]*20\d\d\b`,
	`(?:\b20(?:17|21)[ ,/-]+)?\bday[ _#]*1[13]\b`,
	`\bfold along [xy] ?= ?\d+`,
	`\bafter (?:\d+ folds?\b|fold #?\d+)`,
	`\b[12]:(?: |$)`,
	`\b(?:answer|solution|result|star|puzzle|task|problem) #?[12] +(?:\b|-+ )`,
}, "|"))

var (
	// word matches a run that is taken whole, so that "utf8" and "1.2.3" hold no number.
	word = pattern(`-?[\pL\d_]+(?:[.][\pL\d_]+|[+]\d+)*`)
	// number captures a number's sign, its digits without leading zeros, and what follows them.
	number = pattern(`^(-?)0*(\d+)((?:\.\d+)?(?:[eE]\+?\d+)?)$`)
	// aloneOnLine matches a number with at most a word that calls it the answer.
	aloneOnLine = pattern(`(?i)^\W*(?:(?:the )?(?:answer|result|solution)(?: is)?\W*)?[\d.]+\W*$`)
)

// numbersIn returns the numbers in text that could be answers. "007" and "7.0"
// become "7"; "7.5" stays, to be judged wrong.
func numbersIn(text string) []string {
	var numbers []string
	for _, w := range word().FindAllString(aside().ReplaceAllString(text, " "), -1) {
		if m := number().FindStringSubmatch(w); m != nil {
			if strings.Trim(m[3], ".0") == "" {
				m[3] = ""
			}
			numbers = append(numbers, m[1]+m[2]+m[3])
		}
	}
	return numbers
}

// loneNumber is numbersIn for a line that holds a number and nothing else.
func loneNumber(text string) []string {
	if !aloneOnLine().MatchString(aside().ReplaceAllString(text, " ")) {
		return nil
	}
	return numbersIn(text)
}

// readNumbers finds a number for each of the parts, which are listed in the
// order in which output without labels gives them.
func readNumbers(sections []section, parts []Part) (map[Part]string, error) {
	if !slices.ContainsFunc(sections, func(s section) bool { return s.part != unlabelled }) {
		return readInOrder(sections, parts)
	}
	numbers := map[Part]string{}
	for _, part := range parts {
		candidates, hasLabel := labelled(sections, part, numbersIn, loneNumber)
		if !hasLabel && part == Part1 && sections[0].part == unlabelled {
			candidates = leadingNumbers(sections)
		}
		var err error
		if numbers[part], err = only(candidates, part); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

// leadingNumbers serves solvers that label part 2 alone.
func leadingNumbers(sections []section) []string {
	var numbers []string
	for _, s := range sections {
		if s.part != unlabelled {
			break
		}
		numbers = append(numbers, loneNumber(s.text)...)
	}
	return numbers
}

// readInOrder reads output without labels, which must hold one number a part.
func readInOrder(sections []section, parts []Part) (map[Part]string, error) {
	var found []string
	for _, s := range sections {
		found = append(found, numbersIn(s.text)...)
	}
	switch {
	case len(found) == 0:
		return nil, fmt.Errorf("%w: the output holds no number", ErrMissing)
	case len(found) < len(parts):
		return nil, fmt.Errorf("%w: one number for two parts; if the solver does one part, say which with --part", ErrAmbiguous)
	case len(found) > len(parts):
		return nil, fmt.Errorf(`%w: %d numbers (%s) where %d should be, and no label such as "Part 1:"`, ErrAmbiguous, len(found), list(found), len(parts))
	}
	numbers := map[Part]string{}
	for i, part := range parts {
		numbers[part] = found[i]
	}
	return numbers, nil
}
