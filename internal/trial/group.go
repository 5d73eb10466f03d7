package trial

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/foldhex/foldhex/internal/corpus"
)

// A builder collects the trials of one group. Its methods make those that are alike for both puzzles.
type builder[A any] struct {
	Puzzle[A]
	rng    *rand.Rand
	trials []Trial[A]
}

func (p Puzzle[A]) group(name string, build func(*builder[A])) Group[A] {
	g := builder[A]{Puzzle: p, rng: seeded(1)}
	build(&g)
	return Group[A]{name, g.trials}
}

// add adds a model as the puzzle writes it.
func (g *builder[A]) add(m Model, format string, args ...any) {
	g.accept(m.Text(), g.answer(m), format, args...)
}

func (g *builder[A]) accept(text []byte, answer A, format string, args ...any) {
	g.trials = append(g.trials, answered(fmt.Sprintf(format, args...), text, answer))
}

// refuse adds a text whose error must contain message.
func (g *builder[A]) refuse(text []byte, message, format string, args ...any) {
	t := Trial[A]{Name: fmt.Sprintf(format, args...), Text: text, Want: corpus.Want[A]{Error: message}}
	g.trials = append(g.trials, t)
}

// addRespellings adds the other ways in which people save or type a text, throughout it or in one place.
func (g *builder[A]) addRespellings() {
	text, answer := g.sized(g.rng, 5*vectorSize, g.separator)
	text[len(text)-1] = '\n'
	g.addSaves(text, answer)
	g.accept(inUTF16(text, unicode.BigEndian), answer, "in UTF-16BE")
	g.accept(bytes.ToUpper(text), answer, "in upper case")
	g.accept(replace(text, ",", ", "), answer, "with spaces")
	g.accept(insert(text, 0, "# My input\n\nÜberschrift 2\n"), answer, "under titles")
	g.addSaves(g.sized(g.rng, chunkSize+1000, "\n"))

	const size = 5 * chunkSize / 2
	text, answer = g.sized(g.rng, size, g.separator)
	start := func(offset int) int { return bytes.LastIndex(text[:offset], []byte(g.separator)) + 1 }
	for _, near := range []int{100, chunkSize + 1, 3 * chunkSize / 2, size - 1} {
		g.accept(insert(text, start(near), " "), answer, "a space at %d", start(near))
	}
	g.accept(insert(text, start(3*chunkSize/2), "\n"), answer, "a late line end")
}

func (g *builder[A]) addSaves(text []byte, answer A) {
	crlf := replace(text, "\n", "\r\n")
	g.accept(crlf, answer, "%d bytes with CRLF", len(text))
	g.accept(replace(text, "\n", "\r"), answer, "%d bytes with CR", len(text))
	g.accept(insert(text, 0, byteOrderMark), answer, "%d bytes with a byte order mark", len(text))
	g.accept(inUTF16(crlf, unicode.LittleEndian), answer, "%d bytes in UTF-16LE", len(text))
}

// plant adds text with the bad byte b at the offsets, which ascend. The first of them is the one to report.
func (g *builder[A]) plant(text []byte, b byte, offsets ...int) {
	text = overwrite(text, b, offsets...)
	g.refuse(text, at(text, g.blame(text, offsets[0])), "byte %#02x at offsets %d", b, offsets)
}

// strangers returns every byte that the data never has, in either letter case.
// Vector code looks bytes up by a few of their bits, so each of them has
// to be tried: it may share those bits with a good one.
func (g *builder[A]) strangers() (others []byte) {
	for b := range 256 {
		if !strings.ContainsRune(g.alphabet+strings.ToUpper(g.alphabet)+separators, rune(b)) {
			others = append(others, byte(b))
		}
	}
	return others
}

// plantStrangers puts every bad byte at each of the offsets in turn.
func (g *builder[A]) plantStrangers(text []byte, offsets ...int) {
	for _, b := range g.strangers() {
		for _, offset := range offsets {
			g.plant(text, b, offset)
		}
	}
}

// plantThroughout puts some bad byte at each offset of a range in turn, and at times two more behind it.
func (g *builder[A]) plantThroughout(text []byte, from, to int) {
	bad := g.strangers()
	for offset := from; offset < to; offset++ {
		g.plant(text, pick(g.rng, bad...), offset)
		if (offset-from)%5 == 0 && offset+7 < to {
			g.plant(text, '?', offset, offset+7, len(text)-1)
		}
	}
}

// placeAroundVectors puts bad words at each offset in the first two vectors. For that, place
// is given a text whose data ends at the offset, and returns the bad text and its error.
func (g *builder[A]) placeAroundVectors(words []string, first int,
	place func(word string, text []byte, offset int) (bad []byte, message string),
) {
	for offset := first; offset <= 2*vectorSize+2; offset++ {
		text, _ := g.sized(g.rng, offset, g.separator)
		tried := []string{pick(g.rng, words...), pick(g.rng, words...)}
		if (offset+2)%vectorSize < 3 {
			tried = words // every word at the end of a vector, across it and just after it
		}
		for _, word := range tried {
			bad, message := place(word, text, offset)
			g.refuse(bad, message, "%q at offset %d", word, offset)
		}
	}
}

// addLateErrors plants faults on either side of the first two chunk boundaries.
func (g *builder[A]) addLateErrors() {
	const size = 5 * chunkSize / 2
	long, _ := g.sized(g.rng, size, g.separator)
	for _, past := range []int{-2, -1, 0, 1, chunkSize - 1, chunkSize} {
		g.plant(long[:chunkSize+past+vectorSize], '?', chunkSize+past)
	}
	// A thread that starts on a later chunk meets its bad byte sooner.
	g.plant(long[:size], '?', chunkSize-100, chunkSize+100, 2*chunkSize+100)
	g.plant(long[:size], '?', 2*chunkSize-100, 2*chunkSize+100, size-1)
	g.plant(long[:size-1], '?', size-2)
	for _, end := range []string{"\n", "\r\n", "\r"} {
		// The first chunk ends inside a CRLF, which is still one line end.
		text, _ := g.sized(g.rng, chunkSize+1, end)
		text = append(text[:chunkSize+1], replace(long[:chunkSize+1000], "\n", end)...)
		g.plant(text, '?', len(text)-10)
	}
	// What may open a file may not open a chunk, and no move is split in two.
	text, _ := g.sized(g.rng, chunkSize, "\n")
	for _, opening := range []string{"My input\n", byteOrderMark, "e\n"} {
		bad := insert(text, chunkSize, opening+string(long[:1000]))
		g.refuse(bad, at(bad, chunkSize), "%q opens a chunk", opening)
	}
}
