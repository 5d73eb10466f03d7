package readout

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// A Picture is rows of '#' and '.' without margins: solvers differ in how much
// empty paper they print, and no letter depends on it.
type Picture []string

// Crop removes the margins from rows of '#' and '.', and each row's blank end.
func Crop(rows []string) Picture {
	var picture Picture
	left, height := math.MaxInt, 0
	for _, row := range rows {
		row = strings.TrimRight(row, ".")
		if row != "" {
			left, height = min(left, strings.IndexByte(row, '#')), len(picture)+1
		}
		if height > 0 {
			picture = append(picture, row)
		}
	}
	for i, row := range picture {
		picture[i] = row[min(left, len(row)):]
	}
	return picture[:height]
}

const (
	usualInks   = "#█▓■@X"
	usualBlanks = "._-·░0\u00a0"
	halfBlocks  = "▀▄█"
)

// readings returns the pictures that the drawing could mean; there is at least one.
func (d *drawing) readings() (pictures []Picture) {
	for _, rows := range d.layouts() {
		for _, cells := range cellSpellings(d.symbols) {
			if picture, ok := spell(rows, cells); ok {
				pictures = append(pictures, picture)
			}
		}
		if len(d.symbols) > 1 && strings.Trim(string(d.symbols), halfBlocks) == "" {
			pictures = slices.Insert(pictures, 0, splitHalves(rows))
		}
	}
	return pictures
}

// layouts returns the ways in which the drawing's lines could be rows.
func (d *drawing) layouts() [][]string {
	layouts := [][]string{d.rows}
	if slices.Contains(d.rows, "") {
		// An empty line may be a row without dots or mere spacing. Double-spaced output has both.
		layouts = append(layouts, slices.DeleteFunc(slices.Clone(d.rows), func(row string) bool { return row == "" }))
		if rows, ok := singleSpaced(d.rows); ok {
			layouts = slices.Insert(layouts, 0, rows)
		}
	}
	if d.label == "" {
		return layouts
	}
	for _, rows := range layouts { // the rows below the first may be aligned with it
		aligned := slices.Clone(rows)
		aligned[0] = strings.Repeat(" ", utf8.RuneCountInString(d.label)) + aligned[0]
		layouts = append(layouts, aligned)
	}
	return layouts
}

// singleSpaced drops every second line, if all of those are empty.
func singleSpaced(lines []string) (rows []string, ok bool) {
	for pair := range slices.Chunk(lines, 2) {
		if len(pair) == 2 && pair[1] != "" {
			return nil, false
		}
		rows = append(rows, pair[0])
	}
	return rows, true
}

// cellSpellings lists the ways in which cells could be written with these
// symbols, as replacers to '#' and '.'. The first fits any drawing.
func cellSpellings(symbols []rune) []*strings.Replacer {
	if len(symbols) == 1 {
		ink := string(symbols)
		return []*strings.Replacer{
			strings.NewReplacer(ink, "#", " ", "."),
			strings.NewReplacer(ink+ink, "#", "  ", ".", ink, "?"), // doubled, to look square
			strings.NewReplacer(ink+" ", "#", "  ", ".", ink, "?"), // with spaces between
			strings.NewReplacer(ink, "#", "  ", "."),               // an emoji, two columns wide
		}
	}
	var spellings []*strings.Replacer
	for i := range 2 {
		ink, blank := string(symbols[i]), string(symbols[1-i])
		if looksBlanker(ink, blank) {
			continue
		}
		spellings = append(spellings,
			strings.NewReplacer(ink, "#", blank, ".", " ", ""),
			strings.NewReplacer(ink+ink, "#", blank+blank, ".", " ", "", ink, "?", blank, "?"))
	}
	return spellings
}

// looksBlanker reports whether a is usually the blank and b the ink. Without this
// test, a picture's negative would be accepted as the picture.
func looksBlanker(a, b string) bool {
	weight := func(symbol string) int {
		return strings.Count(usualInks, symbol) - strings.Count(usualBlanks, symbol)
	}
	return weight(a) < weight(b)
}

// spell rewrites rows as a picture, unless something is left that is no cell.
func spell(rows []string, cells *strings.Replacer) (Picture, bool) {
	spelled := make([]string, len(rows))
	for i, row := range rows {
		// Rows often lose their trailing spaces, the last cell's included.
		spelled[i] = strings.TrimRight(cells.Replace(row+" "), " ")
		if strings.Trim(spelled[i], "#.") != "" {
			return nil, false
		}
	}
	return Crop(spelled), true
}

// splitHalves reads a drawing that packs two rows into each line.
func splitHalves(lines []string) Picture {
	upperHalves := strings.NewReplacer("█", "#", "▀", "#", "▄", ".", " ", ".")
	lowerHalves := strings.NewReplacer("█", "#", "▀", ".", "▄", "#", " ", ".")
	halves := func(line string) []string { return []string{upperHalves.Replace(line), lowerHalves.Replace(line)} }
	return Crop(lists.Flat(lines, halves))
}
