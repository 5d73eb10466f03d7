package reader

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// withoutKernels reads a text as one chunk, by the grammar alone.
func withoutKernels(text []byte) (paper.Sheet, error) {
	var g Grammar
	data := text
	for len(data) > 0 {
		line := scan.Line(data)
		if content := line[scan.SkipSeparators(line, 0):]; len(content) > 0 && !isTitle(content) {
			break
		}
		data = data[min(len(line)+1, len(data)):]
	}
	dots, rest := ParseDotLines(make([]paper.Dot, 0, len(text)), data)
	if fault, ok := errors.AsType[*scan.Fault](g.Continue(text, rest, len(dots) > 0)); ok {
		return paper.Sheet{}, fault.In(text, scan.Position{})
	}
	return paper.Sheet{Dots: dots, Folds: g.Folds}, g.End()
}

// randomText returns mostly lines of the common form, with odd ones and faults among them.
func randomText(r *rand.Rand, lines int) []byte {
	forms := []string{"%d,%d\n", "%d,%d\r\n", "%d, %d\n", "%d,%d\r", "\"%d\";\"%d\"\n", " %d\t%d,\n\n", "0%d,00%d\n"}
	text := []byte([]string{"", "x,y\n", "\n\r\n"}[r.IntN(3)])
	usual, limit := forms[r.IntN(3)], []int64{10, 1400, 1e5, 1e8, 1 << 31}[r.IntN(5)]
	for range lines {
		form := usual
		if r.IntN(700) == 0 {
			form = forms[r.IntN(len(forms))]
		}
		text = fmt.Appendf(text, form, r.Int64N(limit), r.Int64N(limit))
	}
	text = append(text, "\nfold along x=7\nFOLD along y = 3\n"...)
	if r.IntN(2) == 0 {
		faults := []string{"-", "x", ",", "\n", "\x00", "\xb5", "99999999999", "\n2147483648,1\n", "\nfold along y=1\n"}
		text = slices.Insert(text, r.IntN(len(text)), []byte(faults[r.IntN(len(faults))])...)
	}
	return text
}

func TestKernelsChangeNoDotAndNoError(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 400 {
		lines := r.IntN(1 << r.IntN(13))
		if i%100 == 0 {
			lines = scan.ChunkSize / 3
		}
		text := randomText(r, lines)
		want, wantErr := withoutKernels(text)
		for _, k := range kernel.Available() {
			source := scan.FromText(text)
			var dots []paper.Dot
			folds, err := read(t.Context(), &source, k, func(batch []paper.Dot, _ int) error {
				dots = append(dots, batch...)
				return nil
			})
			if fmt.Sprint(err) != fmt.Sprint(wantErr) ||
				err == nil && (!slices.Equal(dots, want.Dots) || !slices.Equal(folds, want.Folds)) {
				t.Fatalf("text %d on %v: got %d dots, %v, %v; want %d dots, %v, %v",
					i, k, len(dots), folds, err, len(want.Dots), want.Folds, wantErr)
			}
		}
	}
}

func TestSheetStaysWithinWhatFits(t *testing.T) {
	const (
		n           = 100_000
		short, long = "1,2\n", "1234567890,1234567890\n"
	)
	for name, c := range map[string]struct {
		dots     string
		stream   bool
		bytesFor int64 // the room that must be enough, in dots
	}{
		"even lines":        {strings.Repeat(long, n), false, n},
		"short lines first": {strings.Repeat(short, 5000) + strings.Repeat(long, n-5000), false, n},
		"long lines first":  {strings.Repeat(long, 5000) + strings.Repeat(short, n-5000), false, n * 21 / 10},
		"a stream":          {strings.Repeat(long, n), true, n * 21 / 10},
	} {
		text := c.dots + "fold along x=1\n"
		want, _ := withoutKernels([]byte(text))
		for room, wantErr := range map[int64]error{c.bytesFor * dotBytes: nil, n*dotBytes - 1: ErrNoRoom} {
			source := scan.FromText([]byte(text))
			if c.stream {
				source = scan.FromReader(strings.NewReader(text))
			}
			got, allocated, err := Sheet(t.Context(), &source, nil,
				func(bytes, _ int64) bool { return bytes <= room })
			if !errors.Is(err, wantErr) || err == nil &&
				(allocated > room || allocated < int64(cap(got.Dots))*dotBytes || !slices.Equal(got.Dots, want.Dots)) {
				t.Errorf("%s in %d bytes: got %d dots in %d bytes, %v; want error %v",
					name, room, len(got.Dots), allocated, err, wantErr)
			}
		}
	}
}
