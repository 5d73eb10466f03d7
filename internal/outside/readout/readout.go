package readout

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/foldhex/foldhex/internal/lazyregexp"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// A Part is a part of a puzzle, or both.
type Part int

// The parts that a solver can be asked for.
const (
	Both Part = iota
	Part1
	Part2
)

// UnmarshalText reads "1", "2" or "both".
func (p *Part) UnmarshalText(text []byte) error {
	i := slices.Index([]string{"both", "1", "2"}, string(text))
	if i < 0 {
		return fmt.Errorf(`found the part %.40q, expected 1, 2 or "both"`, text)
	}
	*p = Part(i)
	return nil
}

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

// Every error of a [Reader] matches one of these.
var (
	ErrAmbiguous = errors.New("ambiguous output")
	ErrMissing   = errors.New("no answer")
	ErrTooLong   = errors.New("too much output to search")
)

// A Reader finds one puzzle's answers.
type Reader func(s *search, lines []string) (Answer, error)

// The readers of the two puzzles.
var (
	Hex  Reader = (*search).hex
	Fold Reader = (*search).fold
)

// Read returns the answers to the parts that are asked for.
func (r Reader) Read(output []byte, asked Part) (Answer, error) {
	text := plainText(output)
	answer, err := r.search(&search{asked: asked}, text)
	// "Test" sets a solver's tests apart from its answers. If too few answers are
	// left, the word means the input itself, as in "Test case #1: 17".
	if (errors.Is(err, ErrMissing) || errors.Is(err, errOneNumber)) && strings.Contains(strings.ToLower(text), "test") {
		return r.search(&search{asked: asked}, testWord().ReplaceAllString(text, " "))
	}
	return answer, err
}

func (r Reader) search(s *search, text string) (Answer, error) {
	if strings.Count(text, "\n") >= maxLines {
		return Answer{}, fmt.Errorf("%w: over %d lines", ErrTooLong, maxLines)
	}
	lines := strings.Split(text, "\n")
	s.eraseExamples(lines)
	answer, err := r(s, lines)
	if s.exhausted() { // What was found may rest on half of the output.
		return Answer{}, fmt.Errorf("%w: the answers could be in any of too many lines", ErrTooLong)
	} else if err != nil {
		return Answer{}, err
	}
	return answer, nil
}

// A search is one pass over an output.
type search struct {
	spent int // bytes of the budget
	asked Part
}

func (s *search) hex(lines []string) (Answer, error) {
	numbers, err := s.readNumbers(s.splitSections(lines), []Part{Part1, Part2})
	return Answer{Part1: numbers[Part1], Part2: numbers[Part2]}, err
}

func (s *search) fold(lines []string) (answer Answer, err error) {
	drawings := s.cutDrawings(lines)
	sections := s.splitSections(lines)
	if s.asked.Includes(Part1) {
		numbers, err := s.readNumbers(sections, []Part{Part1})
		answer.Part1 = numbers[Part1]
		if err != nil || s.asked == Part1 {
			return answer, err
		}
	}
	if answer.Pictures, err = chooseDrawing(drawings, sections); err != nil {
		return answer, err
	}
	answer.Part2, err = s.readLetters(sections, answer.Pictures != nil)
	return answer, err
}

var terminalEscape = lazyregexp.New(`\x1b\[[0-9;?]*[A-Za-z]`)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// plainText returns output as UTF-8 with LF line ends, and without colours or JSON's syntax.
func plainText(output []byte) string {
	const emojiSelector = "\ufe0f"
	// Decoding replaces what is malformed, and so has no error to report.
	output, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), output)
	text := terminalEscape().ReplaceAllString(strings.ReplaceAll(string(output), emojiSelector, ""), "")
	return lineEnds.Replace(fromJSON(text))
}

// choose returns the one value that all the candidates for a part agree on.
func choose(candidates []string, part Part) (string, error) {
	if len(candidates) == 0 {
		return "", fmt.Errorf("%w to part %d", ErrMissing, part)
	}
	if candidates = slices.Compact(candidates); len(candidates) > 1 {
		return "", fmt.Errorf("%w: part %d could be any of %s", ErrAmbiguous, part, list(candidates))
	}
	return candidates[0], nil
}

// list joins the first few values for a message.
func list(values []string) string { return fmt.Sprintf("%.100s", render.List(values, 6)) }
