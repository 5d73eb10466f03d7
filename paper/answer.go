package paper

import (
	"bytes"
	"encoding/json"
	"iter"
	"math"
	"slices"

	"github.com/foldhex/foldhex/internal/font"
)

// An Answer is the solution of both parts.
type Answer struct {
	// Part1 is the number of dots after the first fold.
	Part1 int64
	// Part2 is what the dots spell after the last fold, with a space for an empty
	// cell and '?' for an unknown one. It is empty if no letter is recognised.
	Part2 string
	// Dots is the number of dots after the last fold.
	Dots int64
	// Origin is the picture's top left corner: 0,0 unless a fold overhangs.
	Origin Dot
	// Picture draws the folded sheet in rows of '#' and '.'.
	// It is nil if it would have more than [MaxPictureCells] cells.
	Picture []string
}

// NewAnswer draws and reads the dots that are left after the last fold.
// They must be distinct, and dots is iterated twice.
func NewAnswer(part1 int64, dots iter.Seq[Dot]) Answer {
	// A range loop would move its state, and each variable that it changes, to the heap on its own.
	p := &drawing{corner: Dot{math.MinInt32, math.MinInt32}}
	dots(p.measure)
	a := Answer{Part1: part1, Dots: p.dots, Origin: p.origin}
	width := int64(p.corner.X) - int64(p.origin.X) + 1
	height := int64(p.corner.Y) - int64(p.origin.Y) + 1
	if a.Dots == 0 || width > MaxPictureCells/height {
		return a
	}

	p.width, p.cells = width, bytes.Repeat([]byte{'.'}, int(width*height))
	dots(p.mark)
	a.Picture = make([]string, 0, height)
	for rest := string(p.cells); rest != ""; rest = rest[width:] {
		a.Picture = append(a.Picture, rest[:width])
	}
	if a.Origin == (Dot{}) {
		a.Part2 = font.Read(a.Picture)
	}
	return a
}

// A drawing is a picture in the making: it first measures all dots, and then marks them.
type drawing struct {
	dots           int64
	origin, corner Dot // top left and bottom right
	width          int64
	cells          []byte
}

func (p *drawing) measure(d Dot) bool {
	p.dots++
	p.origin = Dot{min(p.origin.X, d.X), min(p.origin.Y, d.Y)}
	p.corner = Dot{max(p.corner.X, d.X), max(p.corner.Y, d.Y)}
	return true
}

func (p *drawing) mark(d Dot) bool {
	p.cells[int64(d.Y-p.origin.Y)*p.width+int64(d.X-p.origin.X)] = '#'
	return true
}

// Equal reports whether a and b agree in every field.
func (a Answer) Equal(b Answer) bool {
	return a.Part1 == b.Part1 && a.Part2 == b.Part2 && a.Dots == b.Dots &&
		a.Origin == b.Origin && slices.Equal(a.Picture, b.Picture)
}

// storedAnswer is the form of an answer file.
type storedAnswer struct {
	Part1   int64    `json:"part1"`
	Part2   *string  `json:"part2"`
	Dots    int64    `json:"dots"`
	Origin  [2]int32 `json:"origin"`
	Picture []string `json:"picture"`
}

// MarshalJSON writes the object of an answer file, in which an empty Part2 is null.
func (a Answer) MarshalJSON() ([]byte, error) {
	s := storedAnswer{Part1: a.Part1, Dots: a.Dots, Origin: [2]int32{a.Origin.X, a.Origin.Y}, Picture: a.Picture}
	if a.Part2 != "" {
		s.Part2 = &a.Part2
	}
	return json.Marshal(s)
}

// UnmarshalJSON reads the object of an answer file, ignoring keys it does not know.
func (a *Answer) UnmarshalJSON(data []byte) error {
	var s storedAnswer
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	*a = Answer{Part1: s.Part1, Dots: s.Dots, Origin: Dot{s.Origin[0], s.Origin[1]}, Picture: s.Picture}
	if s.Part2 != nil {
		a.Part2 = *s.Part2
	}
	return nil
}
