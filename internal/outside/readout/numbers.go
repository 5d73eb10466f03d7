package readout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/lazyregexp"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// aside matches numbers that say what they are, and are no answer: times, dates,
// the input's size, an answer that the solver expects, a remark before a colon,
// which fold or case is meant, and the digit of a label of unknown form. It also matches
// a run of dashes, which is no minus sign.
var aside = lazyregexp.New(`(?i)` +
	`\d[\d.,_]* ?(?:[nuµμm]?s|(?:nano|micro|milli)?sec(?:ond)?s?)\b` +
	`|\b(?:time|runtime|elapsed|duration|took)(?: taken)?[ :=]+\d[\d.:e-]*` +
	`|\b(?:advent of code|aoc|year)[ :]*20\d\d\b` +
	`|(?:\b20(?:17|21)[ ,/-]+)?\bday[ _#]*1[13]\b` +
	`|\b(?:read|reading|(?:load|pars|process)(?:ed|ing)) \d+ \pL+` +
	`|\b(?:expected|should be)[ :=]+\d+` +
	`|\([^()]*\) *:` +
	`|\b\d{4}[-/]\d\d[-/]\d\dT?|\d\d:\d\d:\d\d[.,]?\d*` +
	`|\bcase #\d+` +
	`|--+` +
	`|\bfold along [xy] ?= ?\d+` +
	`|\bafter (?:\d+ folds?\b|fold #?\d+)` +
	`|\b[12]:(?: |$)` +
	`|\b(?:answer|solution|result|star|puzzle|task|problem) #?[12] +(?:\b|-+ )`)

var (
	// word matches a run that is taken whole, so that "utf8" and "1.2.3" hold no number.
	word = lazyregexp.New(`-?[\pL\d_]+(?:[.][\pL\d_]+|[+]\d+)*`)
	// number captures a number's sign, its digits without leading zeros, and what follows them.
	number = lazyregexp.New(`^(-?)0*(\d+)((?:\.\d+)?(?:[eE]\+?\d+)?)$`)
	// aloneOnLine matches a whole number with no word beside it.
	aloneOnLine = lazyregexp.New(`^[^\pL\d]*\d+(?:\.0*)?[^\pL\d]*$`)
	// furthest matches a word that describes the hex walk's part 2.
	furthest = lazyregexp.New(`(?i)f[ua]rthest|\bmax|greatest`)
)

// numbersIn returns the numbers in text that could be answers. "007" and "7.0"
// become "7"; "7.5" stays, to be judged wrong.
func numbersIn(text string) (numbers []string) {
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

// plainNumber is loneNumber that also takes a line such as "Answer: 17".
func plainNumber(text string) []string {
	if answerWord().MatchString(text) {
		return numbersIn(text)
	}
	return loneNumber(text)
}

// readNumbers finds a number for each part that is asked for. numeric lists the
// puzzle's parts that have one.
func (s *search) readNumbers(sections []section, numeric []Part) (numbers [Part2 + 1]string, err error) {
	sections = lists.Where(sections, func(s section) bool {
		return s.isLabelled() || strings.ContainsAny(s.text, "0123456789")
	})
	before := leadingUnlabelled(sections)
	if len(before) == len(sections) {
		return s.readInOrder(sections, numeric)
	}
	for _, part := range lists.Where(numeric, s.asked.Includes) {
		candidates, hasLabel := s.labelled(sections, part, finder{numbersIn, loneNumber, numbersIn})
		// A solver may label the other part alone.
		if first := sections[len(before)]; !hasLabel && part == Part1 {
			candidates = s.valuesIn(before, plainNumber)
		} else if !hasLabel && !first.isHeading() && numbersIn(first.text) != nil {
			candidates = s.valuesIn(leadingUnlabelled(sections[len(before)+1:]), plainNumber)
		}
		if numbers[part], err = choose(candidates, part); err != nil {
			return numbers, err
		}
	}
	return numbers, nil
}

func (s *search) valuesIn(sections []section, find func(string) []string) []string {
	return lists.Flat(s.afford(sections), func(section section) []string { return find(section.text) })
}

var errOneNumber = fmt.Errorf("%w: one number for two parts; if the solver does one part, say which with --part",
	ErrAmbiguous)

// readInOrder reads output without labels. It must hold one number for each part
// that is asked for, or for each of the puzzle's, or call so many of them answers.
func (s *search) readInOrder(sections []section, numeric []Part) (numbers [Part2 + 1]string, err error) {
	parts := lists.Where(numeric, s.asked.Includes)
	var found, called []string
	var withNumbers []section
	for _, section := range s.afford(sections) {
		values := numbersIn(section.text)
		if values == nil {
			continue
		}
		found, withNumbers = append(found, values...), append(withNumbers, section)
		if answerWord().MatchString(section.text) {
			called = append(called, values...)
		}
	}
	isFurthest := func(s section) bool { return furthest().MatchString(s.text) }
	switch {
	case len(found) == 0:
		return numbers, fmt.Errorf("%w: the output holds no number", ErrMissing)
	case len(found) < len(parts):
		return numbers, errOneNumber
	case len(found) == len(parts):
	case len(called) == len(parts) && !slices.ContainsFunc(withNumbers, isFurthest):
		found = called
	case len(found) == len(numeric):
		parts = numeric
	default:
		return numbers, fmt.Errorf(`%w: %d numbers (%s) where %d should be, and no label such as "Part 1:"`,
			ErrAmbiguous, len(found), list(found), len(parts))
	}
	if len(parts) == 2 && len(withNumbers) == 2 && isFurthest(withNumbers[0]) && !isFurthest(withNumbers[1]) {
		parts = []Part{Part2, Part1}
	}
	for i, part := range parts {
		if s.asked.Includes(part) {
			numbers[part] = found[i]
		}
	}
	return numbers, nil
}
