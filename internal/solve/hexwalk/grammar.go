package hexwalk

import "github.com/foldhex/foldhex/internal/solve/scan"

// The grammar: after its titles, a walk is words between separators and line ends,
// and every word is a move in either case. The kernels of package simd check
// that much a vector at a time. The code here finds and words the fault if they decline.

// isMove reports whether word is "n" or "s", alone or with "e" or "w" after it.
func isMove(word []byte) bool {
	return len(word) > 0 && isNorthOrSouth(word[0]) && (len(word) == 1 || isPointyMove(word[1:]))
}

// isPointyMove reports whether word is a move that only pointy-topped grids have.
func isPointyMove(word []byte) bool { return len(word) == 1 && isEastOrWest(word[0]) }

func isNorthOrSouth(c byte) bool { return c == 'n' || c == 's' || c == 'N' || c == 'S' }
func isEastOrWest(c byte) bool   { return c == 'e' || c == 'w' || c == 'E' || c == 'W' }

// firstFault describes the first word that is no move, in text that a kernel declined.
// If startsWalk, no move came before that text.
func firstFault(text []byte, startsWalk bool) *scan.Fault {
	for at := 0; at < len(text); {
		word := scan.Word(text[at:])
		if len(word) > 0 && !isMove(word) {
			expected := "one of n, ne, se, s, sw, nw"
			if isPointyMove(word) {
				expected += `; "e" and "w" belong to pointy-topped grids`
			}
			if startsWalk && mayBeTitle(text[:at]) {
				expected += `; if this line is a title, remove it or reword it, as in "Day 11"`
			}
			return scan.Unexpected(at, word, expected)
		}
		at += len(word) + 1
	}
	// Kernels decline only what is no move, so someone else must have written to the text.
	return &scan.Fault{Msg: "the input changed while it was being read"}
}
