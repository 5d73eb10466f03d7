package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/font"
)

// The mistakes of the fold solver. Any other word gives a right one that draws.
const (
	halfExtent    = "half-extent"     // the sheet's size is taken from the dots
	upsideDown    = "upside-down"     // y grows upward
	zeroIsEmpty   = "zero-is-empty"   // the dot 0,0 stands for none
	firstAlongX   = "first-along-x"   // the first fold's axis is not read
	heightByFold  = "height-by-fold"  // the picture's height is the last y fold's line
	countsLate    = "counts-late"     // part 1 is printed as the second fold begins
	folds64       = "64-folds"        // there is room for no more
	countsOnMerge = "counts-on-merge" // part 1 is the first count that differs from the input's
	shrinks       = "shrinks"         // a fold's line must lie inside what is left of the paper
	packedY       = "packed-y"        // y has 16 bits of a key
	columns40     = "40-columns"      // the picture is drawn in a window
	rows6         = "6-rows"          // the same
	skipsGaps     = "skips-gaps"      // every fifth column is taken to lie between letters
	skipsEmpty    = "skips-empty"     // only rows with a dot are printed
	sizeBySpan    = "size-by-span"    // the picture is as large as the dots' box, but starts at 0,0
	eightLetters  = "eight-letters"   // it prints letters, and always eight
	silentOnTall  = "silent-on-tall"  // it prints a word in place of a picture of more than six rows
)

// spells is no mistake: that solver prints the letters alone, or nothing if there are none.
const spells = "spells"

type (
	dots   map[[2]int]bool
	crease struct{ axis, at int }
)

func parseSheet(text, mistake string) (sheet dots, folds []crease) {
	sheet = dots{}
	for line := range strings.Lines(text) {
		var x, y int
		var axis rune
		if _, err := fmt.Sscanf(line, "%d,%d", &x, &y); err == nil {
			if mistake == packedY {
				y = int(uint16(y))
			}
			sheet[[2]int{narrow(x, mistake), narrow(y, mistake)}] = true
		} else if _, err := fmt.Sscanf(line, "fold along %c=%d", &axis, &x); err == nil {
			folds = append(folds, crease{int(axis - 'x'), x})
		}
	}
	switch mistake {
	case zeroIsEmpty:
		delete(sheet, [2]int{})
	case firstAlongX:
		folds[0].axis = 0
	case folds64:
		folds = folds[:min(len(folds), 64)]
	}
	return sheet, folds
}

func fold(text, mistake string) {
	sheet, folds := parseSheet(text, mistake)
	counts, lastLine := []int{len(sheet)}, [2]int{}
	for _, f := range folds {
		if mistake == shrinks && lastLine[f.axis] > 0 && f.at >= lastLine[f.axis] {
			panic("a fold outside the paper")
		}
		sheet, lastLine[f.axis] = sheet.fold(f, mistake), f.at
		counts = append(counts, len(sheet))
	}
	if mistake == countsOnMerge {
		counts = slices.Compact(counts)
	}
	if mistake != countsLate || len(folds) > 1 {
		fmt.Println(counts[1])
	}
	rows := sheet.draw(mistake)
	switch {
	case mistake == heightByFold:
		rows = rows[:min(len(rows), lastLine[1])]
	case mistake == upsideDown:
		slices.Reverse(rows)
	case mistake == skipsEmpty:
		rows = slices.DeleteFunc(rows, func(row string) bool { return !strings.Contains(row, "#") })
	case mistake == spells:
		rows = []string{font.Read(rows)}
	case mistake == eightLetters:
		rows = []string{(font.Read(rows) + "????????")[:8]}
	case mistake == silentOnTall && len(rows) > font.Height:
		rows = []string{"UNKNOWN"}
	}
	fmt.Println(strings.Join(rows, "\n"))
}

func (d dots) fold(f crease, mistake string) dots {
	edge := 2 * f.at
	if mistake == halfExtent {
		_, edge = d.extent(f.axis)
	}
	folded := dots{}
	for dot := range d {
		dot[f.axis] = min(dot[f.axis], edge-dot[f.axis])
		folded[dot] = true
	}
	return folded
}

func (d dots) extent(axis int) (low, high int) {
	low = 1 << 30
	for dot := range d {
		low, high = min(low, dot[axis]), max(high, dot[axis])
	}
	return low, high
}

func (d dots) draw(mistake string) (rows []string) {
	left, right := d.extent(0)
	top, bottom := d.extent(1)
	switch mistake {
	case columns40:
		right = 39
	case rows6:
		bottom = 5
	case sizeBySpan:
		right, bottom = right-left, bottom-top
	}
	for y := min(top, 0); y <= bottom; y++ {
		var row strings.Builder
		for x := min(left, 0); x <= right; x++ {
			if d[[2]int{x, y}] && (mistake != skipsGaps || x%font.Width != font.Width-1) {
				row.WriteByte('#')
			} else {
				row.WriteByte('.')
			}
		}
		rows = append(rows, row.String())
	}
	return rows
}
