package trial

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"unicode/utf16"
)

// Fast solvers go wrong at the edges of the pieces in which they take text.
const (
	vectorSize = 64            // the widest vector; the others divide it
	chunkSize  = 256 << 10     // what one thread takes at a time
	manyChunks = 7 * chunkSize // enough to keep several threads busy
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// vectorLengths returns every length from shortest up to four vectors, then the
// lengths just below, at and above multiples of a vector up to 4 KiB.
func vectorLengths(shortest int) []int {
	var lengths []int
	for n := shortest; n < 4*vectorSize-1; n++ {
		lengths = append(lengths, n)
	}
	for n := 4 * vectorSize; n <= 4<<10; {
		lengths = append(lengths, n-1, n, n+1)
		if n < 512 {
			n += 16
		} else {
			n += vectorSize
		}
	}
	return lengths
}

// fill returns exactly size bytes, made of pieces from draw, each shortest to
// longest bytes long. It passes over a piece that would leave a gap that none
// can close, and calls keep for each piece it takes.
func fill(size, shortest, longest int, draw func(room int) []byte, keep func()) []byte {
	fillable := func(n int) bool { return n >= 0 && (n+longest-1)/longest <= n/shortest }
	if !fillable(size) {
		panic(fmt.Sprintf("pieces of %d to %d bytes cannot add up to %d", shortest, longest, size))
	}
	text := make([]byte, 0, size)
	for len(text) < size {
		room := size - len(text)
		if piece := draw(room); fillable(room - len(piece)) {
			text = append(text, piece...)
			keep()
		}
	}
	return text
}

// place returns the line and column of text[offset], both counted from 1.
func place(text []byte, offset int) (line, column int) {
	before := text[:offset]
	ends := bytes.Count(before, []byte("\n")) + bytes.Count(before, []byte("\r")) - bytes.Count(before, []byte("\r\n"))
	return ends + 1, offset - bytes.LastIndexAny(before, "\r\n")
}

// onLine is the part of an error message that names the line of text[offset].
func onLine(text []byte, offset int) string {
	line, _ := place(text, offset)
	return fmt.Sprintf(":%d:", line)
}

// at is the part of an error message that names the position of text[offset].
func at(text []byte, offset int) string {
	line, column := place(text, offset)
	return fmt.Sprintf(":%d:%d:", line, column)
}

// separators are the bytes that end a number or a move.
const separators = ",; \t\"\r\n"

// wordStart returns the offset of the word that holds text[offset].
func wordStart(text []byte, offset int) int {
	return bytes.LastIndexAny(text[:offset], separators) + 1
}

// strangers returns every byte that is not in known, in either letter case.
// Vector code looks bytes up by a few of their bits, so each of the others has
// to be tried: it may share those bits with a good one.
func strangers(known string) []byte {
	known += string(bytes.ToUpper([]byte(known)))
	var others []byte
	for b := range 256 {
		if bytes.IndexByte([]byte(known), byte(b)) < 0 {
			others = append(others, byte(b))
		}
	}
	return others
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

func inUTF16(text []byte, order binary.AppendByteOrder) []byte {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(byteOrderMark + string(text))) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return encoded
}

// saved returns trials of a clean text, with LF line ends, in the other ways
// that people save or type it.
func saved[A any](text []byte, answer A) []Trial[A] {
	size := fmt.Sprintf("%d bytes ", len(text))
	crlf := replace(text, "\n", "\r\n")
	return []Trial[A]{
		answered(size+"with CRLF", crlf, answer),
		answered(size+"with CR", replace(text, "\n", "\r"), answer),
		answered(size+"with a byte order mark", insert(text, 0, byteOrderMark), answer),
		answered(size+"in UTF-16LE", inUTF16(crlf, binary.LittleEndian), answer),
		answered(size+"in UTF-16BE", inUTF16(text, binary.BigEndian), answer),
		answered(size+"in upper case", bytes.ToUpper(text), answer),
		answered(size+"with spaces", replace(text, ",", ", "), answer),
		answered(size+"under titles", insert(text, 0, "# My input\n\nÜberschrift 2\n"), answer),
	}
}

// afterBlankChunk returns text behind more than a chunk of empty lines and a
// title, which is still a title because no data has come before it.
func afterBlankChunk(text []byte) []byte {
	return slices.Concat(bytes.Repeat([]byte("\n"), chunkSize+1), []byte("My input\n"), text)
}

// A planter spoils a text. It returns the offset at which the error must be
// reported, given that of the bad byte.
type planter[A any] func(text []byte, offset int) int

// plant returns a trial of text with the bad byte b at the offsets, which ascend.
// The first of them is the one to report.
func (blame planter[A]) plant(text []byte, b byte, offsets ...int) Trial[A] {
	text = overwrite(text, b, offsets...)
	return refused[A](fmt.Sprintf("byte %#02x at offsets %d", b, offsets), text, at(text, blame(text, offsets[0])))
}

// plantAroundChunks returns trials with bad bytes on either side of the first
// two chunk boundaries of text.
func (blame planter[A]) plantAroundChunks(text []byte) []Trial[A] {
	var trials []Trial[A]
	for _, past := range []int{-2, -1, 0, 1, chunkSize - 1, chunkSize} {
		trials = append(trials, blame.plant(text[:chunkSize+past+vectorSize], '?', chunkSize+past))
	}
	// A thread that starts on a later chunk meets its bad byte sooner.
	return append(trials,
		blame.plant(text, '?', chunkSize-100, chunkSize+100, 2*chunkSize+100),
		blame.plant(text, '?', 2*chunkSize-100, 2*chunkSize+100, len(text)-1),
		blame.plant(text, '?', len(text)-1),
	)
}
