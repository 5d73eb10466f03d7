package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/testutil/guard"
	"github.com/foldhex/foldhex/paper"
)

// GeneralParser is set by general_test.go: package reader imports this one, so only an external test can import it.
var GeneralParser LineParser

func eachKernel(t *testing.T, test func(*testing.T, kernel.Kernel)) {
	for _, k := range kernel.Available() {
		t.Run(k.String(), func(t *testing.T) { test(t, k) })
	}
}

// forms are the lines that kernels take.
var forms = []string{"%d,%d\n", "%d,%d\r\n", "%d, %d\n", "%d, %d\r\n"}

// lines returns n dots whose numbers have up to so many digits.
func lines(r *rand.Rand, n, digits int, form string) []byte {
	number := func() int64 { return r.Int64N(min(int64(math.Pow10(1+r.IntN(digits))), math.MaxInt32+1)) }
	var text []byte
	for range n {
		text = fmt.Appendf(text, form, number(), number())
	}
	return text
}

// checkParse compares the batches of text with the general reader's dots.
func checkParse(t *testing.T, k kernel.Kernel, b *Batch, text []byte) {
	t.Helper()
	want, wantRest := GeneralParser(make([]paper.Dot, 0, len(text)), text)
	var got []paper.Dot
	rest := b.Parse(k, text, GeneralParser)
	for ; b.n > 0; rest = b.Parse(k, rest, GeneralParser) {
		got = append(got, b.Dots()...)
	}
	if !slices.Equal(got, want) || len(rest) != len(wantRest) {
		t.Fatalf("%s parsed %q as\n%v and %d bytes more, want\n%v and %d", k, text, got, len(rest), want, len(wantRest))
	}
}

func TestParseAgreesWithTheGeneralReaderBetweenGuardPages(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		textPages, batchPages := guard.Pages(t, 1<<16), guard.Pages(t, 1<<16)
		r := rand.New(rand.NewPCG(2, 2))
		for _, digits := range []int{1, 2, 4, 5, 8, 9, 10} {
			for _, form := range forms {
				all := lines(r, 2*Cap+100, digits, form)
				for length := range 300 {
					if length >= 280 {
						length = len(all) - 299 + length
					}
					for edge, text := range guard.Edges[byte](textPages, length) {
						copy(text, all)
						checkParse(t, k, &guard.Edges[Batch](batchPages, 1)[edge][0], text)
					}
				}
			}
		}
	})
}

func TestParseStopsAtABadByteAtAnyOffset(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		r, b := rand.New(rand.NewPCG(3, 3)), new(Batch)
		for _, digits := range []int{1, 4, 8, 10} {
			for _, form := range forms {
				clean := lines(r, 40, digits, form)
				for at := range clean {
					for _, c := range []byte("0,\n\r/: -\x00\xb0\xff") {
						text := slices.Clone(clean)
						text[at] = c
						checkParse(t, k, b, text)
					}
				}
			}
		}
	})
}

// A kernel that adds up the lengths of lines must not let one fault make up for another.
func TestParseStopsAtTheFirstOfSeveralFaults(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		r, b := rand.New(rand.NewPCG(10, 10)), new(Batch)
		for range 20_000 {
			text := lines(r, 40, 1+r.IntN(8), forms[r.IntN(2)])
			at := r.IntN(len(text) - 30)
			for range 2 + r.IntN(3) {
				from := at + r.IntN(12)
				text = slices.Replace(text, from, from+r.IntN(2),
					[]byte([]string{"", "1", "12345", ",", ",,", "\n", "\r", "x"}[r.IntN(8)])...)
			}
			checkParse(t, k, b, text)
		}
	})
}

func TestParseStopsAtANumberThatIsTooLarge(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		r, b := rand.New(rand.NewPCG(8, 8)), new(Batch)
		for _, form := range forms {
			for _, number := range []string{"2147483647", "2147483648", "4294967297", "10000000001", "0000002147483647",
				"9999999999999999", "10000000000000001"} {
				for before := range 12 {
					odd := strings.ReplaceAll(form, "%d", "%s")
					for _, line := range []string{fmt.Sprintf(odd, number, "1"), fmt.Sprintf(odd, "1", number)} {
						checkParse(t, k, b, slices.Concat(lines(r, before, 10, form), []byte(line),
							lines(r, 40, 10, form)))
					}
				}
			}
		}
	})
}

// The slower parsers would hide a kernel that declines everything.
func TestFastParsersTakeTheCommonForm(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		r := rand.New(rand.NewPCG(4, 4))
		for _, form := range forms {
			for _, digits := range []int{1, 4, 8, 10} {
				b, text, spaced := new(Batch), lines(r, 2*Cap, digits, form), strings.Contains(form, " ")
				if k == kernel.Portable || k == kernel.NEON && (digits > 8 || spaced) {
					b.parseWords(text, Cap)
				} else {
					b.parseVectors(k, text)
				}
				if b.n <= nearlyFull {
					t.Errorf("took only %d dots of %d digits as %q", b.n, digits, form)
				}
				b.n = 0
				if b.parseShortWords(text); digits <= 4 && !spaced && b.n != Cap {
					t.Errorf("parseShortWords took only %d dots of %d digits as %q", b.n, digits, form)
				}
			}
		}
	})
}

func TestAnOddLineCostsOneBatch(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		for _, end := range []string{"\n", "\r\n", "\r\n\r\n"} {
			b, r := new(Batch), rand.New(rand.NewPCG(7, 7))
			rest := b.Parse(k, slices.Concat([]byte(strings.Repeat("1;2"+end, Cap)), lines(r, 2*Cap, 4, forms[1])),
				GeneralParser)
			if b.parseCommonForm(k, rest); b.n <= nearlyFull {
				t.Errorf("after an odd line ending in %q, the fast parsers took only %d dots", end, b.n)
			}
		}
	})
}

func TestPlaceAgreesWithApply(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		dotPages, cellPages := guard.Pages(t, 8*Cap), guard.Pages(t, 4*Cap)
		r := rand.New(rand.NewPCG(5, 5))
		for round := range 300 {
			limit, n := int32(math.MaxInt32)>>r.IntN(30), group*(1+r.IntN(3))
			dots, cells := guard.Edges[paper.Dot](dotPages, n)[round%2], guard.Edges[uint32](cellPages, n)[round%2]
			folds := make([]paper.Fold, r.IntN(6))
			for i := range folds {
				folds[i] = paper.Fold{Axis: paper.Axis(r.IntN(2)), Line: r.Int32N(limit)}
			}
			if axis := paper.Axis(r.IntN(2)); round%3 == 0 {
				for line := int64(1+r.IntN(8))<<r.IntN(29) - 1; line%2 == 1; line /= 2 {
					folds = append(folds, paper.Fold{Axis: axis, Line: int32(line)})
				}
			}
			box := Box{Corner: paper.Dot{X: -r.Int32N(limit), Y: -r.Int32N(limit)}, Width: r.Uint32()}

			var wantDots []paper.Dot
			var wantCells []uint32
			var wantX, wantY uint32
			for i := range dots {
				d := paper.Dot{X: r.Int32N(limit), Y: r.Int32N(limit)}
				dots[i] = d
				for _, f := range folds {
					d = f.Apply(d)
				}
				cell, _ := box.Cell(d)
				wantDots, wantCells = append(wantDots, d), append(wantCells, cell)
				wantX, wantY = max(wantX, uint32(d.X-box.Corner.X)), max(wantY, uint32(d.Y-box.Corner.Y))
			}

			var lines Lines
			lines.Set(folds)
			farX, farY := place(k, dots, cells, &lines, &box)
			slices.Sort(cells)
			slices.Sort(wantCells)
			if !slices.Equal(dots, wantDots) || !slices.Equal(cells, wantCells) || farX != wantX || farY != wantY {
				t.Fatalf("folds %v, box %v:\ngot  %v %v %d %d\nwant %v %v %d %d",
					folds, box, dots, cells, farX, farY, wantDots, wantCells, wantX, wantY)
			}
		}
	})
}

// The conformance suite would pass without waves too.
func TestALongRunOfHalvingsIsOneStep(t *testing.T) {
	var folds []paper.Fold
	for _, line := range []int32{1000, 447, 223, 111, 55, 27, 13, 6, 2} {
		folds = append(folds, paper.Fold{Axis: paper.Y, Line: line})
	}
	var lines Lines
	lines.Set(folds)
	want := []step{{line: 1000}, {447, 14, 1<<32/14 + 1}, {line: 2}}
	if got := lines.steps[paper.Y]; !slices.Equal(got, want) {
		t.Errorf("got the steps %v, want %v", got, want)
	}
}

// cellsOf returns the distinct cells of folded dots in order, all of which must be in box.
func cellsOf(t *testing.T, dots []paper.Dot, folds []paper.Fold, box Box) (cells []uint32) {
	t.Helper()
	for _, d := range dots {
		for _, f := range folds {
			d = f.Apply(d)
		}
		cell, inside := box.Cell(d)
		if !inside {
			t.Fatalf("%v is outside %v after %v", d, box, folds)
		}
		cells = append(cells, cell)
	}
	slices.Sort(cells)
	return slices.Compact(cells)
}

func FuzzParse(f *testing.F) {
	r := rand.New(rand.NewPCG(6, 6))
	for _, digits := range []int{1, 4, 8, 10} {
		for _, form := range forms {
			f.Add(lines(r, 40, digits, form))
		}
	}
	f.Add([]byte(strings.Repeat("2147483647,0000000001\n", 4) + "2147483648,1\n" + strings.Repeat("1,1\n", 20)))
	b := new(Batch)
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, k := range kernel.Available() {
			checkParse(t, k, b, text)
		}
	})
}
