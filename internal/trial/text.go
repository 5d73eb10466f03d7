package trial

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"

	"golang.org/x/text/encoding/unicode"
)

// Fast solvers go wrong at the edges of the pieces in which they take text.
const (
	vectorSize = 64            // the widest vector; the others divide it
	chunkSize  = 256 << 10     // what one thread takes at a time
	manyChunks = 7 * chunkSize // enough to keep several threads busy
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// fill returns items from draw that take exactly size bytes. Each takes from shortest
// to longest. It passes over an item that would leave a gap that none can close.
func fill[T any](size, shortest, longest int, draw func(room int) (item T, length int)) (items []T) {
	fillable := func(n int) bool { return n >= 0 && (n+longest-1)/longest <= n/shortest }
	if !fillable(size) {
		panic(fmt.Sprintf("pieces of %d to %d bytes cannot add up to %d", shortest, longest, size))
	}
	for room := size; room > 0; {
		if item, length := draw(room); fillable(room - length) {
			items = append(items, item)
			room -= length
		}
	}
	return items
}

// vectorLengths returns every length from shortest up to four vectors, then the
// lengths just below, at and above multiples of a vector up to 4 KiB.
func vectorLengths(shortest int) (lengths []int) {
	for n := shortest; n <= 4<<10+1; n++ {
		isNear := func(multiple int) bool { return (n+1)%multiple <= 2 }
		if n < 4*vectorSize || n < 512 && isNear(16) || isNear(vectorSize) {
			lengths = append(lengths, n)
		}
	}
	return lengths
}

// onLine is the part of an error message that names the line of text[offset].
func onLine(text []byte, offset int) string {
	count := func(end string) int { return bytes.Count(text[:offset], []byte(end)) }
	return fmt.Sprintf(":%d:", 1+count("\n")+count("\r")-count("\r\n"))
}

// at is the part of an error message that names the position of text[offset].
func at(text []byte, offset int) string {
	return fmt.Sprintf("%s%d:", onLine(text, offset), offset-bytes.LastIndexAny(text[:offset], "\r\n"))
}

// separators are the bytes that end a number or a move.
const separators = ",; \t\"\r\n"

// wordStart returns the offset of the word that holds text[offset].
func wordStart(text []byte, offset int) int {
	return bytes.LastIndexAny(text[:offset], separators) + 1
}

// overwrite returns a copy of text with b at each of the offsets.
func overwrite(text []byte, b byte, offsets ...int) []byte {
	text = slices.Clone(text)
	for _, offset := range offsets {
		text[offset] = b
	}
	return text
}

func insert(text []byte, offset int, extra string) []byte {
	return slices.Concat(text[:offset], []byte(extra), text[offset:])
}

func replace(text []byte, from, to string) []byte {
	return bytes.ReplaceAll(text, []byte(from), []byte(to))
}

const byteOrderMark = "\ufeff"

func inUTF16(text []byte, order unicode.Endianness) []byte {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(text) // The text is ASCII.
	return encoded
}

// afterBlankChunk returns text behind more than a chunk of empty lines and a
// title, which is still a title because no data has come before it.
func afterBlankChunk(text []byte) []byte {
	return slices.Concat(bytes.Repeat([]byte("\n"), chunkSize+1), []byte("My input\n"), text)
}
