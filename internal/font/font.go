// Package font holds the letters that folded sheets spell, and reads them from a picture.
package font

import "strings"

// Width and Height are the size of a letter's cell. Most letters leave the last column blank.
const (
	Width  = 5
	Height = 6
)

// Letters lists the letters that the font has.
const Letters = "ABCEFGHIJKLOPRSUYZ"

var specimen = []string{
	".##..###...##..####.####..##..#..#..###...##.#..#.#.....##..###..###...###.#..#.#...#####.",
	"#..#.#..#.#..#.#....#....#..#.#..#...#.....#.#.#..#....#..#.#..#.#..#.#....#..#.#...#...#.",
	"#..#.###..#....###..###..#....####...#.....#.##...#....#..#.#..#.#..#.#....#..#..#.#...#..",
	"####.#..#.#....#....#....#.##.#..#...#.....#.#.#..#....#..#.###..###...##..#..#...#...#...",
	"#..#.#..#.#..#.#....#....#..#.#..#...#..#..#.#.#..#....#..#.#....#.#.....#.#..#...#..#....",
	"#..#.###...##..####.#.....###.#..#..###..##..#..#.####..##..#....#..#.###...##....#..####.",
}

// A Glyph is the ink of one cell: bit y*Width+x is set where there is a dot.
type Glyph uint32

var glyphs = func() (all [len(Letters)]Glyph) {
	for i := range all {
		all[i] = cut(specimen, i*Width)
	}
	return all
}()

// Ink reports whether the glyph has a dot at x, y.
func (g Glyph) Ink(x, y int) bool { return g>>(y*Width+x)&1 != 0 }

// Lookup returns the glyph of an upper-case letter.
func Lookup(letter byte) (Glyph, bool) {
	i := strings.IndexByte(Letters, letter)
	if i < 0 {
		return 0, false
	}
	return glyphs[i], true
}

// Letter returns the letter that g matches exactly.
func Letter(g Glyph) (byte, bool) {
	for i, known := range glyphs {
		if g == known {
			return Letters[i], true
		}
	}
	return 0, false
}

// Read spells out a picture whose rows are equally long and drawn with '#' and '.'.
// An empty cell gives a space and an unknown one '?'. The result is empty
// if the picture is too tall or no letter is recognised.
func Read(rows []string) string {
	if len(rows) == 0 || len(rows) > Height {
		return ""
	}
	text := make([]byte, 0, 32)
	recognised := false
	for left := 0; left < len(rows[0]); left += Width {
		g := cut(rows, left)
		letter, ok := Letter(g)
		switch {
		case ok:
			recognised = true
		case g == 0:
			letter = ' '
		default:
			letter = '?'
		}
		text = append(text, letter)
	}
	if !recognised {
		return ""
	}
	return string(text)
}

// cut returns the cell that starts at column left.
func cut(rows []string, left int) (g Glyph) {
	for y, row := range rows {
		var line byte // '#' is odd and '.' even.
		if c := row[left:]; len(c) >= Width {
			line = c[0]&1 | c[1]&1<<1 | c[2]&1<<2 | c[3]&1<<3 | c[4]&1<<4
		} else {
			for x := len(c) - 1; x >= 0; x-- {
				line = line<<1 | c[x]&1
			}
		}
		g |= Glyph(line) << (y * Width)
	}
	return g
}
