package font

import "testing"

// Cropping at every column puts the picture's edge at every place in a cell, a word and a strip.
func TestReadAtEveryWidth(t *testing.T) {
	for width := Width; width <= len(specimen[0]); width++ {
		rows := make([]string, Height)
		for y := range rows {
			rows[y] = specimen[y][:width]
		}
		want := Letters[:width/Width]
		if shown := width % Width; shown > 0 {
			var cropped Glyph
			for y, row := range rows {
				for x, c := range row[width-shown:] {
					if c == '#' {
						cropped |= 1 << (y*Width + x)
					}
				}
			}
			switch letter, ok := Letter(cropped); {
			case ok:
				want += string(letter)
			case cropped == 0:
				want += " "
			default:
				want += "?"
			}
		}
		if got := Read(rows); got != want {
			t.Errorf("%d columns read %q, want %q", width, got, want)
		}
	}
}
