package inputs

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/foldhex/foldhex/internal/font"
)

const (
	puzzleLetters = 8 // the length of a real input's message
	maxLetters    = 1000

	// seedLetters are the letters a seed picks from. Recipes are pinned to this
	// list, so it must not follow the font if the font gains a letter.
	seedLetters = "ABCEFGHIJKLOPRSUYZ"

	lightestLetter = "L" // none has fewer pixels
)

// chooseMessage returns the asked message in upper case, or else one that rng
// picks. Enough dots outlast the first fold to draw it.
func chooseMessage(asked string, n counts, rng random) (string, error) {
	if asked == "" {
		return pickMessage(n, rng)
	}
	for _, r := range asked {
		if r != ' ' && (r >= utf8.RuneSelf || !strings.Contains(font.Letters, strings.ToUpper(string(r)))) {
			return "", fmt.Errorf("the font has no %q: use the letters %s and spaces", r, font.Letters)
		}
	}
	if len(asked) > maxLetters {
		return "", fmt.Errorf("the message has %d characters: use at most %d", len(asked), maxLetters)
	}
	if strings.TrimSpace(asked) != asked {
		return "", fmt.Errorf("the message %q must start and end with a letter: put spaces only between letters", asked)
	}
	message := strings.ToUpper(asked)
	if need := inkOf(message); n.sites < need {
		return "", fmt.Errorf("%v cannot draw the message: ask for at least %d, or shorten it", n, n.dotsFor(need))
	}
	return message, nil
}

// pickMessage picks letters, each from those that the remaining dots can draw.
func pickMessage(n counts, rng random) (string, error) {
	letters := strings.Split(seedLetters, "")
	var message strings.Builder
	for left := n.sites; message.Len() < puzzleLetters; {
		letters = slices.DeleteFunc(letters, func(l string) bool { return inkOf(l) > left })
		if len(letters) == 0 {
			break
		}
		letter := letters[rng.below(int64(len(letters)))]
		message.WriteString(letter)
		left -= inkOf(letter)
	}
	if message.Len() == 0 {
		return "", fmt.Errorf("%v cannot draw a letter: ask for at least %d", n, n.dotsFor(inkOf(lightestLetter)))
	}
	return message.String(), nil
}

// inkOf counts the pixels of a message.
func inkOf(message string) int64 { return int64(len(font.Pixels(message))) }
