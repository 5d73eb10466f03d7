package foldhex_test

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
)

// rivals returns every implementation but the reference, and auto with every kernel.
func rivals(impls []string) (solvers []foldhex.Solver) {
	for _, impl := range impls[1 : len(impls)-1] {
		solvers = append(solvers, foldhex.Solver{Impl: impl, MaxGrid: 1 << 16})
	}
	for _, kernel := range foldhex.Kernels() {
		solvers = append(solvers, foldhex.Solver{Kernel: kernel})
	}
	return solvers
}

func FuzzFold(f *testing.F) {
	f.Add([]byte("0,0\n6,0\n1,1\n\nfold along x=3\nfold along y=2\n"))
	f.Add([]byte("\ufeff# title\r\n\"1\"; 2147483647\r\n,\r\nFOLD ALONG Y = 0,\rfold along x=9"))
	f.Add([]byte("\xff\xfe1\x00,\x002\x00\n\x00"))
	f.Add([]byte(strings.Repeat("12,345\n6789,0\n12345678,9\n", 9) +
		"fold along x=7\nfold along y=300\nfold along x=2\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		want, wantErr := foldhex.Solver{Impl: "map"}.Fold(text)
		for _, s := range rivals(foldhex.FoldImpls()) {
			got, err := s.Fold(text)
			if s.Impl == "bitset" && errors.Is(err, foldhex.ErrTooLarge) {
				continue
			}
			if !got.Equal(want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("%+v: got %v, %v; want %v, %v", s, got, err, want, wantErr)
			}
		}
		got, err := foldhex.Solver{}.FoldReader(t.Context(), bytes.NewReader(text))
		if !got.Equal(want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Fatalf("as a stream: got %v, %v; want %v, %v", got, err, want, wantErr)
		}
	})
}

func FuzzHex(f *testing.F) {
	f.Add([]byte("ne,ne,n,se,s,sw\n"))
	f.Add([]byte("\ufeffMy walk\r\n\"NE\"; s\te"))
	f.Add([]byte("\xff\xfen\x00,\x00s\x00"))
	f.Add([]byte(strings.Repeat("n,", 300) + strings.Repeat("se,s,sw,nw,s\r\n", 60)))
	f.Fuzz(func(t *testing.T, text []byte) {
		want, wantErr := foldhex.Solver{Impl: "axial"}.Hex(text)
		for _, s := range rivals(foldhex.HexImpls()) {
			if got, err := s.Hex(text); got != want || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("%+v: got %v, %v; want %v, %v", s, got, err, want, wantErr)
			}
		}
	})
}

// The readers are checked against the grammar written out as regular expressions,
// on texts that start with data and so have no title and no byte order mark.

var (
	lineEnd  = regexp.MustCompile(`\r\n|\r|\n`)
	noText   = regexp.MustCompile(`^[,; \t"]*$`)
	dotLine  = regexp.MustCompile(`^[,; \t"]*(\d+)[,; \t"]+(\d+)[,; \t"]*$`)
	foldLine = regexp.MustCompile(`^[,; \t"]*(?i:fold[ \t]+along[ \t]+([xy]))[ \t]*=[ \t]*(\d+)[,; \t"]*$`)
	hexWord  = regexp.MustCompile(`[^,; \t"\r\n]+`)
)

// sheetByRegexp returns the sheet, or the number of the first bad line.
func sheetByRegexp(text string) (sheet paper.Sheet, badLine int64) {
	fits := func(digits string, n *int32) bool {
		_, err := fmt.Sscanf(digits, "%d", n)
		return err == nil
	}
	for i, line := range lineEnd.Split(text, -1) {
		var dot paper.Dot
		var fold paper.Fold
		if m := dotLine.FindStringSubmatch(line); m != nil && len(sheet.Folds) == 0 && fits(m[1], &dot.X) &&
			fits(m[2], &dot.Y) {
			sheet.Dots = append(sheet.Dots, dot)
		} else if m := foldLine.FindStringSubmatch(line); m != nil && len(sheet.Folds) < paper.MaxFolds &&
			fits(m[2], &fold.Line) {
			fold.Axis = paper.Axis(strings.ToLower(m[1])[0] - 'x')
			sheet.Folds = append(sheet.Folds, fold)
		} else if !noText.MatchString(line) {
			return sheet, int64(i + 1)
		}
	}
	return sheet, 0
}

func FuzzParseSheet(f *testing.F) {
	f.Add("3; 04\r\n\r,\nFold  along X = 2147483647,\n5,5")
	f.Add("1,2147483648\nfold along y=1")
	f.Fuzz(func(t *testing.T, middle string) {
		text := "1,1\n" + middle[:min(len(middle), 1<<16)] + "\nfold along x=1"
		want, badLine := sheetByRegexp(text)
		got, err := foldhex.ParseSheet([]byte(text))
		if badLine > 0 {
			if syntax, ok := errors.AsType[*foldhex.SyntaxError](err); !ok || syntax.Line != badLine {
				t.Fatalf("got %v, want an error on line %d", err, badLine)
			}
		} else if err != nil || !slices.Equal(got.Dots, want.Dots) || !slices.Equal(got.Folds, want.Folds) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

func FuzzParseMoves(f *testing.F) {
	f.Add("NE; s\r\n\"sw\",,nw\rse")
	f.Add("ne,n\ne")
	names := map[string]hex.Move{"n": hex.N, "ne": hex.NE, "se": hex.SE, "s": hex.S, "sw": hex.SW, "nw": hex.NW}
	asciiLower := strings.NewReplacer("N", "n", "S", "s", "E", "e", "W", "w")
	f.Fuzz(func(t *testing.T, rest string) {
		text := "n," + rest
		got, err := foldhex.ParseMoves([]byte(text))
		var want []hex.Move
		for _, at := range hexWord.FindAllStringIndex(text, -1) {
			move, known := names[asciiLower.Replace(text[at[0]:at[1]])]
			if !known {
				lines := lineEnd.Split(text[:at[0]], -1)
				place := fmt.Sprintf("%d:%d: ", len(lines), len(lines[len(lines)-1])+1)
				if !strings.HasPrefix(fmt.Sprint(err), place) {
					t.Fatalf("got %v, want an error at %s", err, place)
				}
				return
			}
			want = append(want, move)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}
