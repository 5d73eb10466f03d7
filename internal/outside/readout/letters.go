package readout

import (
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/lazyregexp"
)

var (
	onlyCapitals = lazyregexp.New(`^[^\pL\d?]*([A-Z?]+(?: +[A-Z?]+)*)[^\pL\d?]*$`)
	onlyWord     = lazyregexp.New(`^[^\pL\d]*([a-z]+)[^\pL\d]*$`)
	// Among other words it takes more capitals than "AOC" or "DONE" has.
	longCapitals = lazyregexp.New(`\b[A-Z]{6,}\b`)
)

func withoutKnownWords(text string) string {
	return progressWord().ReplaceAllString(answerWord().ReplaceAllString(text, " "), " ")
}

// capitalsIn returns what could be the origami's message in text.
func capitalsIn(text string) []string {
	text = withoutKnownWords(aside().ReplaceAllString(text, " "))
	if m := onlyCapitals().FindStringSubmatch(text); m != nil {
		return m[1:]
	}
	return longCapitals().FindAllString(text, -1)
}

// lettersIn is capitalsIn that also takes a lone word in lower case.
func lettersIn(text string) []string {
	if m := onlyWord().FindStringSubmatch(withoutKnownWords(text)); m != nil {
		return []string{strings.ToUpper(m[1])}
	}
	return capitalsIn(text)
}

// readLetters finds the letters of part 2. Beside a picture they are optional,
// and only capitals that are called the answer count.
func (s *search) readLetters(sections []section, hasPicture bool) (string, error) {
	if hasPicture {
		nothing := func(string) []string { return nil }
		candidates, _ := s.labelled(sections, Part2, finder{capitalsIn, nothing, nothing})
		if candidates == nil {
			return "", nil
		}
		return choose(candidates, Part2)
	}
	candidates, hasLabel := s.labelled(sections, Part2, finder{lettersIn, capitalsIn, capitalsIn})
	if !hasLabel {
		candidates = s.valuesIn(slices.DeleteFunc(slices.Clone(sections), section.isLabelled), capitalsIn)
	}
	return choose(candidates, Part2)
}
