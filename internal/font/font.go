// Package font holds the letters that folded sheets spell, and reads them from a picture.
package font

import (
	"encoding/binary"
	"strings"
)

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
		var s Strip
		s.load(specimen, i*Width)
		all[i] = s.cell(0)
	}
	return all
}()

// Pixels returns the x and y of each dot of a text, letter by letter. Anything but the [Letters] stays blank.
func Pixels(text string) [][2]int {
	pixels := make([][2]int, 0, len(text)*Width*Height/2)
	for i, letter := range []byte(text) {
		at := strings.IndexByte(Letters, letter)
		for bit := range Width * Height {
			if at >= 0 && glyphs[at]>>bit&1 != 0 {
				pixels = append(pixels, [2]int{i*Width + bit%Width, bit / Width})
			}
		}
	}
	return pixels
}

// Letter returns the letter that g matches exactly.
func Letter(g Glyph) (byte, bool) {
	if i := bySlot[g.slot()]; g == glyphs[i] {
		return Letters[i], true
	}
	return 0, false
}

// slot is a hash under which no two letters meet, as a test shows. A search would mispredict once a letter.
func (g Glyph) slot() uint32 { return uint32(g) * 0x17156077 >> 26 }

var bySlot = func() (index [64]uint8) {
	for i, g := range glyphs {
		index[g.slot()] = uint8(i)
	}
	return index
}()

// Read spells out a picture whose rows are equally long and drawn with '#' and '.'.
// An empty cell gives a space and an unknown one '?'. The result is empty
// if the picture is too tall or no letter is recognised.
func Read(rows []string) string {
	if len(rows) == 0 || len(rows) > Height {
		return ""
	}
	text := make([]byte, 0, 32)
	recognised := false
	var s Strip
	for left, width := 0, len(rows[0]); left < width; left += stripWidth {
		s.load(rows, left)
		var found bool
		text, found = s.AppendText(text, min(stripWidth, width-left))
		recognised = recognised || found
	}
	if !recognised {
		return ""
	}
	return string(text)
}

// A Strip is a few cells of a picture, as one word a row. Bit x is set where column x has a dot.
type Strip [Height]uint64

const stripWidth = 64 / Width * Width

// AppendText spells out the first width columns as [Read] does, and reports whether it recognised a letter.
func (s *Strip) AppendText(text []byte, width int) (_ []byte, recognised bool) {
	for x := 0; x < width; x += Width {
		g := s.cell(uint(x))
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
	return text, recognised
}

// load fills the strip with the cells from column left.
func (s *Strip) load(rows []string, left int) {
	for y, row := range rows {
		if row = row[left:min(left+stripWidth, len(row))]; len(row) < 8 {
			row += "........"
		}
		bits := inkOfEight(row[len(row)-8:]) << ((len(row) - 8) & 63)
		for x := 0; len(row) > 8; x, row = x+8, row[8:] {
			bits |= inkOfEight(row) << (x & 63)
		}
		s[y] = bits
	}
}

func inkOfEight(row string) uint64 { return Ink(binary.LittleEndian.Uint64([]byte(row[:8]))) }

// Ink returns a bit for each '#' among eight cells, of which the first is the lowest byte.
// It relies on '#' being odd and '.' even. The product gathers each byte's lowest bit at its top.
func Ink(cells uint64) uint64 { return cells & 0x0101010101010101 * 0x0102040810204080 >> 56 }

// cell returns the glyph that starts at column x.
func (s *Strip) cell(x uint) Glyph {
	line := func(y int) Glyph { return Glyph(s[y]>>(x%64)) % (1 << Width) << (y * Width) }
	return line(0) | line(1) | line(2) | line(3) | line(4) | line(5)
}
