// Package readout finds the answers in what a solver printed.
//
// It never sees the expected answer, so it cannot pick the number that happens
// to be right. Labels, times and the puzzle's date are set aside first. What is
// left must allow one reading, or the output is refused as ambiguous.
package readout

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Part is a part of a puzzle, or both.
type Part int

// The parts that a solver can be asked for.
const (
	Both Part = iota
	Part1
	Part2
)

// Includes reports whether asking for p asks for part.
func (p Part) Includes(part Part) bool { return p == Both || p == part }

// An Answer is what a solver said. Parts that were not asked for are empty.
type Answer struct {
	Part1 string // a number in plain decimal form
	Part2 string // a number, or for origami the letters, if any were given
	// Pictures holds the ways to read the one picture that was printed, likeliest
	// first: ink and blank may be a guess, and so may the width of a cell.
	Pictures []Picture
}

// Every error of this package matches one of these.
var (
	ErrAmbiguous = errors.New("ambiguous output")
	ErrMissing   = errors.New("no answer")
)

// Hex reads the answers to the hex walk.
func Hex(output []byte, asked Part) (Answer, error) {
	lines := splitLines(output)
	parts := slices.DeleteFunc([]Part{Part1, Part2}, func(p Part) bool { return !asked.Includes(p) })
	if len(parts) == 2 && furthestComesFirst(lines) {
		slices.Reverse(parts)
	}
	numbers, err := readNumbers(splitSections(lines), parts)
	return Answer{Part1: numbers[Part1], Part2: numbers[Part2]}, err
}

var furthest = pattern(`(?i)f[ua]rthest|\bmax|greatest`)

// furthestComesFirst reports whether, of two lines with a number, the first
// alone describes part 2.
func furthestComesFirst(lines []string) bool {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return numbersIn(line) == nil })
	return len(lines) == 2 && furthest().MatchString(lines[0]) && !furthest().MatchString(lines[1])
}

// Fold reads the answers to the origami puzzle.
func Fold(output []byte, asked Part) (Answer, error) {
	lines := splitLines(output)
	drawings := cutDrawings(lines)
	sections := splitSections(lines)
	var answer Answer
	if asked.Includes(Part1) {
		numbers, err := readNumbers(sections, []Part{Part1})
		if err != nil {
			return Answer{}, err
		}
		answer.Part1 = numbers[Part1]
	}
	if !asked.Includes(Part2) {
		return answer, nil
	}
	var err error
	if answer.Pictures, err = chooseDrawing(drawings, sections); err != nil {
		return Answer{}, err
	}
	if answer.Part2, err = readLetters(sections, answer.Pictures != nil); err != nil {
		return Answer{}, err
	}
	return answer, nil
}

// invisible matches terminal escapes, and the selector that makes an emoji.
var invisible = pattern(`\x1b\[[0-9;?]*[A-Za-z]|\x{FE0F}`)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func splitLines(output []byte) []string {
	// Decoding replaces what is malformed, and so has no error to report.
	output, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), output)
	text := invisible().ReplaceAllString(string(output), "")
	return strings.Split(lineEnds.Replace(fromJSON(text)), "\n")
}

// pattern compiles a regular expression on first use, so that the commands
// that read no solver's output do not start more slowly for it.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// only returns the one value that all the candidates for a part agree on.
func only(candidates []string, part Part) (string, error) {
	slices.Sort(candidates)
	switch candidates = slices.Compact(candidates); len(candidates) {
	case 0:
		return "", fmt.Errorf("%w to part %d", ErrMissing, part)
	case 1:
		return candidates[0], nil
	}
	return "", fmt.Errorf("%w: part %d could be any of %s", ErrAmbiguous, part, list(candidates))
}

// list joins the first few values for a message.
func list(values []string) string {
	const shown = 6
	if len(values) > shown {
		values = append(values[:shown:shown], "...")
	}
	return fmt.Sprintf("%.100s", strings.Join(values, ", "))
}
