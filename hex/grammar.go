package hex

import "github.com/foldhex/foldhex/internal/scan"

// A letter is what a byte means to the grammar.
type letter uint8

const (
	gap letter = iota + 1 // a separator or a line end
	north
	south
	east
	west
	foreign
)

var letters = func() (table [256]letter) {
	for c := range table {
		switch {
		case c == 'n' || c == 'N':
			table[c] = north
		case c == 's' || c == 'S':
			table[c] = south
		case c == 'e' || c == 'E':
			table[c] = east
		case c == 'w' || c == 'W':
			table[c] = west
		case scan.IsSeparator(byte(c)) || scan.IsLineEnd(byte(c)):
			table[c] = gap
		default:
			table[c] = foreign
		}
	}
	return table
}()

// Two neighbouring letters decide everything. An entry of pairs is 0 if they may not
// follow each other, and otherwise holds these flags, and a move in its low bits.
const (
	moveBits   = 0b00111
	startsMove = 0b01000
	allowed    = 0b10000
)

var pairs = [256]Move{
	north<<4 | gap:  allowed + startsMove + N,
	north<<4 | east: allowed + startsMove + NE,
	north<<4 | west: allowed + startsMove + NW,
	south<<4 | gap:  allowed + startsMove + S,
	south<<4 | east: allowed + startsMove + SE,
	south<<4 | west: allowed + startsMove + SW,
	east<<4 | gap:   allowed,
	west<<4 | gap:   allowed,
	gap<<4 | gap:    allowed,
	gap<<4 | north:  allowed,
	gap<<4 | south:  allowed,
}

// A moveBatch is room for parsed moves.
type moveBatch [1024]Move

// parse passes the moves of text to each, and reports whether text holds nothing else.
func (b *moveBatch) parse(text []byte, each func([]Move)) bool {
	for before, last := gap, false; !last; {
		// No two neighbouring bytes both start a move, so a piece cannot overfill the batch.
		piece := text[:min(len(text), 2*len(b)-4)]
		if text, last = text[len(piece):], len(piece) == 0; last {
			piece = []byte{','} // The text ends as if with a separator.
		}
		n, valid := b.fill(before, piece)
		if !valid {
			return false
		}
		if n > 0 {
			each(b[:n])
		}
		before = letters[piece[len(piece)-1]]
	}
	return true
}

// fill parses the pairs that end in piece. Inlined, its loop would keep its counters in memory.
//
//go:noinline
func (b *moveBatch) fill(pair letter, piece []byte) (n uint, valid bool) {
	moves, all := b[:], Move(allowed)
	for _, c := range piece {
		pair = pair<<4 | letters[c]
		entry := pairs[pair]
		all &= entry
		moves[n%uint(len(b))] = entry & moveBits // Kept only if n moves on.
		n += uint(entry / startsMove & 1)
	}
	return n, all != 0
}

func isMove(word []byte) bool {
	switch len(word) {
	case 1:
		return pairs[letters[word[0]]<<4|gap]&startsMove != 0
	case 2:
		return pairs[letters[word[0]]<<4|letters[word[1]]]&startsMove != 0
	}
	return false
}

func isPointyMove(word []byte) bool {
	return len(word) == 1 && (letters[word[0]] == east || letters[word[0]] == west)
}

// firstFault describes the first word from offset at on that is no move, if there is one.
func firstFault(chunk []byte, at int) *scan.Fault {
	for at < len(chunk) {
		word := scan.Word(chunk[at:])
		if len(word) > 0 && !isMove(word) {
			expected := "one of n, ne, se, s, sw, nw"
			if isPointyMove(word) {
				expected += `; "e" and "w" belong to pointy-topped grids`
			}
			return scan.Unexpected(at, word, expected)
		}
		at += len(word) + 1
	}
	return nil
}
