package block

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/testutil/guard"
)

var steps = map[string][2]int32{"n": {0, -1}, "ne": {1, -1}, "se": {1, 0}, "s": {0, 1}, "sw": {-1, 1}, "nw": {-1, 0}}

// stepAt returns the move that starts at text[i], if one does.
func stepAt(text []byte, i int) ([2]int32, bool) {
	if step, ok := steps[string(text[i:i+2])]; ok {
		return step, true
	}
	step, ok := steps[string(text[i:i+1])]
	return step, ok
}

// walk returns the text of so many blocks. It favours one move, to get far.
func walk(r *rand.Rand, blocks int) []byte {
	moves := []string{"n", "ne", "se", "s", "sw", "nw"}
	gaps := []string{",", ",", ",", ",", "\n", "\r\n", ", ", ";", "\t", `","`}[:1+9*r.IntN(2)]
	favourite, loyalty := moves[r.IntN(6)], r.IntN(12)
	var text []byte
	for len(text) <= blocks*Size {
		move := favourite
		if r.IntN(10) >= loyalty {
			move = moves[r.IntN(6)]
		}
		text = append(text, move+gaps[r.IntN(len(gaps))]...)
	}
	return text[:blocks*Size+1]
}

// follow returns the totals and reaches of valid text, a move at a time.
func follow(text []byte) (totals []Total, reaches [][6]int8) {
	totals = []Total{{}}
	for ; len(text) > Size; text = text[Size:] {
		var q, r, moves int32
		var reach [6]int8
		for i := range Size {
			if step, ok := stepAt(text, i); ok {
				q, r, moves = q+step[0], r+step[1], moves+1
			}
			for side, v := range [6]int32{q, -q, r, -r, q + r, -q - r} {
				if i < Size-2 {
					reach[side] = max(reach[side], int8(v))
				}
			}
		}
		last := totals[len(totals)-1]
		totals = append(totals, Total{Q: last.Q + q, R: last.R + r, Moves: last.Moves + moves})
		reaches = append(reaches, reach)
	}
	return totals, reaches
}

func eachKernel(t *testing.T, test func(*testing.T, kernel.Kernel)) {
	for _, k := range kernel.Available() {
		t.Run(k.String(), func(t *testing.T) { test(t, k) })
	}
}

func TestKernelsAgreeWithAPlainWalkBetweenGuardPages(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		textPages, outPages := guard.Pages(t, 300*Size), guard.Pages(t, 300*16)
		r := rand.New(rand.NewPCG(1, 1))
		for round := range 400 {
			blocks, edge := 1+round/2%8, round%2
			if round >= 360 {
				blocks = 120 + r.IntN(170) // A longer text is read in several streams.
			}
			text := guard.Edges[byte](textPages, blocks*Size+1)[edge]
			copy(text, walk(r, blocks))
			wantTotals, wantReaches := follow(text)

			totals := guard.Edges[Total](outPages, blocks+1)[edge]
			for _, from := range []Place{Cache, Memory} {
				clear(totals)
				if !Totals(k, text, from, totals) || !slices.Equal(totals, wantTotals) {
					t.Fatalf("Totals(%q, %v) = %v, want %v", text, from, totals, wantTotals)
				}
			}

			var texts []*Text
			for i := 0; i < blocks || i%Lanes != 0; i++ {
				texts = append(texts, (*Text)(text[i%blocks*Size:]))
			}
			reaches := guard.Edges[Reach](outPages, len(texts))[edge]
			Reaches(k, texts, reaches)
			for i, reach := range reaches {
				if got, want := [6]int8(reach[:]), wantReaches[i%blocks]; got != want {
					t.Fatalf("reach of %q = %v, want %v", texts[i], got, want)
				}
			}
		}
	})
}

func TestKernelsTakeExactlyTheGrammar(t *testing.T) {
	const gap = `[,; \t"\r\n]`
	grammar := regexp.MustCompile(`^(` + gap + `|[ns][ew]?` + gap + `)*$`)
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		check := func(piece string, at int) {
			text := bytes.Repeat([]byte{','}, 2*Size+1)
			copy(text[at:], piece)
			got := CanStart(text[0]) && Totals(k, text, Cache, make([]Total, 3))
			if want := grammar.MatchString(piece + ","); got != want {
				t.Fatalf("%q at offset %d: accepted is %v, want %v", piece, at, got, want)
			}
		}
		for c := range 256 {
			for _, before := range []string{"", "n", "s", "ne", "sw"} {
				for _, at := range []int{0, 1, 14, 31, 64, 255} {
					check(before+string([]byte{byte(c)}), at)
				}
			}
		}
		for at := range 2*Size - 3 {
			for _, piece := range []string{"x", "nn", "e", "nes", "sw", "\xee"} {
				check(piece, at)
			}
		}
		check(strings.Repeat("n", Size), 1) // So many faults must not add up to none.
	})
}

func TestKernelsDeclineABadByteInAnyBlockOfALongText(t *testing.T) {
	const blocks = 141
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		clean, totals := walk(rand.New(rand.NewPCG(2, 2)), blocks), make([]Total, blocks+1)
		for i := range blocks {
			text := slices.Clone(clean)
			text[i*Size+1+i] = 'x'
			if Totals(k, text, Memory, totals) {
				t.Fatalf("accepted a bad byte in block %d", i)
			}
		}
	})
}
