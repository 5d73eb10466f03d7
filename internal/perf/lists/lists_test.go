package lists

import (
	"fmt"
	"strings"
	"testing"
)

func TestLists(t *testing.T) {
	words := []string{"cc", "a", "", "bb", "a"}
	length := func(word string) int { return len(word) }
	for want, got := range map[string]any{
		"[2 1 0 2 1]":        Each(words, length),
		"[c c a b b a]":      Flat(words, func(word string) []string { return strings.Split(word, "") }),
		"[cc bb]":            Where(words, func(word string) bool { return len(word) == 2 }),
		"[1 2]":              Distinct(words, length),
		"[cc a  bb]":         Unique(words),
		"[[cc bb] [a a] []]": Partition(words, length),
		"[cc a  bb a]":       words, // None of them changes its input.
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
