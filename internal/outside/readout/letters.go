package readout

import (
	"strings"
)

var (
	onlyCapitals = pattern(`^[^\pL\d?]*([A-Z?]+(?: +[A-Z?]+)*)[^\pL\d?]*$`)
	onlyWord     = pattern(`^[^\pL\d]*([a-z]+)[^\pL\d]*$`)
	// Among other words it takes more capitals than "AOC" or "DONE" has.
	longCapitals = pattern(`\b[A-Z]{6,}\b`)
)

// capitalsIn returns what could be the origami's message in text.
func capitalsIn(text string) []string {
	text = aside().ReplaceAllString(text, " ")
	if m := onlyCapitals().FindStringSubmatch(text); m != nil {
		return m[1:]
	}
	return longCapitals().FindAllString(text, -1)
}

// lettersIn is capitalsIn that also takes a lone word in lower case.
func lettersIn(text string) []string {
	if m := onlyWord().FindStringSubmatch(text); m != nil {
		return []string{strings.ToUpper(m[1])}
	}
	return capitalsIn(text)
}

// readLetters finds the letters of part 2. Beside a picture they are optional,
// and only capitals with a label count.
func readLetters(sections []section, hasPicture bool) (string, error) {
	if hasPicture {
		candidates, _ := labelled(sections, Part2, capitalsIn, func(string) []string { return nil })
		if candidates == nil {
			return "", nil
		}
		return only(candidates, Part2)
	}
	candidates, hasLabel := labelled(sections, Part2, lettersIn, capitalsIn)
	for _, s := range sections {
		if !hasLabel && s.part == unlabelled {
			candidates = append(candidates, capitalsIn(s.text)...)
		}
	}
	return only(candidates, Part2)
}
