package scan

import (
	"math/rand/v2"
	"regexp"
	"testing"
)

func TestPositionDoesNotDependOnTheCuts(t *testing.T) {
	r, lineEnd := rand.New(rand.NewPCG(1, 1)), regexp.MustCompile(`\r\n|\r|\n`)
	for range 3000 {
		text := make([]byte, r.IntN(60))
		for i := range text {
			text[i] = "\r\n\x8d\x8ax"[r.IntN(5)]
		}
		lines := lineEnd.Split(string(text), -1)
		var p Position
		for rest := text; len(rest) > 0; {
			n := r.IntN(len(rest) + 1)
			p, rest = p.After(rest[:n]), rest[n:]
		}
		if int(p.lines) != len(lines)-1 || int(p.column) != len(lines[len(lines)-1]) {
			t.Fatalf("after %q: got %+v, want the lines %q", text, p, lines)
		}
	}
}

func TestQuoteIsShortAndEscaped(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[2J\xff":                       `"\x1b[2J\xff"`,
		"0123456789012345678901234567890é!": `"0123456789012345678901234567890"...`,
	} {
		if got := Quote([]byte(text)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
