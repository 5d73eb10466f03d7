package chart

import (
	"hash/crc32"
	"slices"
)

// Colours is the number of colours that regulars can have. They are the quiet ones at the
// palette's start. The reds and oranges after them are left for the names that stand out.
const Colours = 8

// palette is mostly Okabe and Ito's, which colour-blind readers can tell apart.
var palette = [...]string{
	"#0072b2", "#777777", "#009e73", "#56b4e9", "#999933", "#6655bb", "#7a5c44", "#bbbbbb",
	"#d55e00", "#e69f00", "#cc79a7", "#aa2244",
}

// markers are paths that start at a point. Their number shares no factor with that of the colours.
var markers = [...]struct{ path, fill string }{
	{circle, "inherit"}, {square, "inherit"}, {"m0,-4l4,7h-8z", "inherit"}, {circle, "white"}, {square, "white"},
}

const (
	circle = "m-3.5,0a3.5,3.5 0 0 0 7,0a3.5,3.5 0 0 0 -7,0z"
	square = "m-3,-3h6v6h-6z"
)

// dashes change each time that the colours start again.
var dashes = [...]string{"none", "7 3", "2 3", "7 3 2 3", "12 6"}

// A look is how a name is drawn throughout a picture.
type look struct {
	style     int // It picks the colour, the marker and the dashes.
	standsOut bool
}

// chooseLooks derives each name's style from the name alone, so that it is the same in the next
// picture. Only where another name has taken that style does it get the next that is free.
func chooseLooks(names []string, regulars map[string]int) map[string]look {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	looks, taken := map[string]look{}, map[int]bool{}
	for _, name := range names {
		if colour := regulars[name]; colour > 0 {
			looks[name], taken[colour-1] = look{style: colour - 1}, true
		}
	}
	first, standsOut := 0, len(looks) > 0
	if standsOut {
		first = Colours
	}
	others := slices.DeleteFunc(names, func(name string) bool { return regulars[name] > 0 })
	choices := max(len(palette)-first, len(others))
	for _, name := range others {
		choice := int(crc32.ChecksumIEEE([]byte(name))>>1) % choices
		for taken[first+choice] {
			choice = (choice + 1) % choices
		}
		looks[name], taken[first+choice] = look{first + choice, standsOut}, true
	}
	return looks
}

func (l look) colour() string { return palette[l.style%len(palette)] }

func (l look) line() string {
	width := "1.8"
	if l.standsOut {
		width = "3.5"
	}
	return `stroke-width="` + width + `" stroke-dasharray="` + dashes[l.style/len(palette)%len(dashes)] + `"`
}

func (l look) font() string {
	if l.standsOut {
		return `font-weight="bold"`
	}
	return ""
}
