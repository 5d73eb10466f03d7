package trial

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/font"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/paper"
)

// The limits that every origami solver observes.
const (
	largestNumber  = math.MaxInt32
	mostFolds      = 1024
	longestLine    = 64 << 10
	largestPicture = 1_000_000 // cells
	gridBytes      = 256 << 20 // for all grids together
)

// A point is a dot's x and y. No fold can overflow 64 bits.
type point [2]int64

// A crease folds the axis that indexes a point.
type crease struct {
	axis int
	line int64
}

// A sheet is an origami input before it is written down.
type sheet struct {
	dots    []point
	creases []crease
}

// ParseSheet returns the model of an origami input.
func ParseSheet(text []byte) (Model, error) {
	parsed, err := foldhex.ParseSheet(text)
	dots := lists.Each(parsed.Dots, func(d paper.Dot) point { return point{int64(d.X), int64(d.Y)} })
	creases := lists.Each(parsed.Folds, func(f paper.Fold) crease { return crease{int(f.Axis), int64(f.Line)} })
	return sheet{dots, creases}, err
}

func (c crease) mirror(p point) point {
	p[c.axis] = 2*c.line - p[c.axis]
	return p
}

func (p point) line(end string) string {
	return strconv.FormatInt(p[0], 10) + "," + strconv.FormatInt(p[1], 10) + end
}

func (s sheet) Text() []byte { return s.text("\n") }

func (s sheet) text(end string) []byte {
	text := append(lists.Flat(s.dots, func(p point) []byte { return []byte(p.line(end)) }), end...)
	for _, c := range s.creases {
		text = fmt.Appendf(text, "fold along %c=%d%s", "xy"[c.axis], c.line, end)
	}
	return text
}

// randomDots returns n dots in a box of that size. Some may be the same.
func randomDots(rng *rand.Rand, n int, size point) (dots []point) {
	for range n {
		dots = append(dots, point{rng.Int64N(size[0]), rng.Int64N(size[1])})
	}
	return dots
}

// sizedSheet returns a sheet whose dots take exactly size bytes, if their lines have that end.
func sizedSheet(rng *rand.Rand, size int, end string) sheet {
	dots := fill(size, len("0,0"+end), len("1310,894"+end), func(room int) (point, int) {
		p := point{rng.Int64N(1311), rng.Int64N(895)}
		if room < 20 { // the last lines must be of any length
			p = point{p[0] >> rng.IntN(11), p[1] >> rng.IntN(10)}
		}
		return p, len(p.line(end))
	})
	return sheet{dots, []crease{{0, 655}, {1, 223}, {0, 160}}}
}

func sheetText(rng *rand.Rand, size int, end string) ([]byte, paper.Answer) {
	s := sizedSheet(rng, size, end)
	return s.text(end), s.answer()
}

// isVast reports whether text is a sheet that may pass the limit on grids: a fold
// may need two at once, each with its rows padded to words.
func isVast(text []byte) bool {
	m, err := ParseSheet(text)
	if err != nil {
		return false
	}
	_, high := bounds(m.(sheet).dots)
	return 2*8*(high[0]/64+2)*(high[1]+1) > gridBytes
}

// overhangs reports whether a dot has a negative coordinate, which no text can give.
func (s sheet) overhangs() bool {
	low, _ := bounds(s.dots)
	return low != point{}
}

func (s sheet) answer() paper.Answer {
	first := folded(s.dots, s.creases[0])
	last := folded(first, s.creases[1:]...)
	low, high := bounds(last)
	answer := paper.Answer{
		Part1:  int64(len(first)),
		Dots:   int64(len(last)),
		Origin: paper.Dot{X: int32(low[0]), Y: int32(low[1])},
	}
	width, height := high[0]-low[0]+1, high[1]-low[1]+1
	if width*height > largestPicture {
		return answer
	}
	cells := bytes.Repeat([]byte("."), int(width*height))
	for _, p := range last {
		cells[(p[1]-low[1])*width+p[0]-low[0]] = '#'
	}
	for row := range height {
		answer.Picture = append(answer.Picture, string(cells[row*width:][:width]))
	}
	if low == (point{}) && height <= font.Height {
		answer.Part2 = spell(last, width)
	}
	return answer
}

// folded returns the distinct dots that the creases leave, in the order of their first appearance.
func folded(dots []point, creases ...crease) []point {
	var left []point
	seen := make(map[point]bool, len(dots))
	for _, p := range dots {
		for _, c := range creases {
			if p[c.axis] > c.line {
				p = c.mirror(p)
			}
		}
		if !seen[p] {
			seen[p] = true
			left = append(left, p)
		}
	}
	return left
}

// bounds returns the corners of the dots' picture, which reaches back to 0 at least.
func bounds(dots []point) (low, high point) {
	high = dots[0]
	for _, p := range dots {
		for axis, v := range p {
			low[axis], high[axis] = min(low[axis], v), max(high[axis], v)
		}
	}
	return low, high
}

func spell(dots []point, width int64) string {
	glyphs := make([]font.Glyph, (width+font.Width-1)/font.Width)
	for _, p := range dots {
		glyphs[p[0]/font.Width] |= 1 << (p[1]*font.Width + p[0]%font.Width)
	}
	text := bytes.Repeat([]byte("?"), len(glyphs))
	for i, glyph := range glyphs {
		if letter, ok := font.Letter(glyph); ok {
			text[i] = letter
		} else if glyph == 0 {
			text[i] = ' '
		}
	}
	if !strings.ContainsAny(string(text), font.Letters) {
		return ""
	}
	return string(text)
}
