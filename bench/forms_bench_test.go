package bench_test

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench/internal/suite"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/paper"
)

// BenchmarkFoldForm looks for cliffs: inputs that cost auto far more a byte than
// the clean form does. The nearest workload to ten-digit is sparse.
func BenchmarkFoldForm(b *testing.B) {
	shape := func(shape string, area int64) suite.FoldCase {
		return suite.Fold(inputs.FoldRecipe{Shape: shape, Dots: 1e6, Area: area})
	}
	clean := shape("puzzle", 0)
	cases := append(spellings(clean),
		asForm("off-centre", shape("lopsided", 0)),
		asForm("sorted", rearranged(clean, sortDots)),
		asForm("all-equal", rearranged(clean, equalDots)),
		asForm("sparse", shape("puzzle", 1e14)),
		asForm("ten-digit", shape("sparse", 0)),
	)
	suite.Run(b, cases, byImpl([]string{foldhex.Auto}, foldhex.Solver.Fold))
}

// BenchmarkHexForm looks for cliffs as BenchmarkFoldForm does.
func BenchmarkHexForm(b *testing.B) {
	clean := suite.Hex(inputs.HexRecipe{Shape: "uniform", Steps: 1e7})
	suite.Run(b, spellings(clean), byImpl([]string{foldhex.Auto}, foldhex.Solver.Hex))
}

// spellings returns the same input as people save it.
func spellings[A any](clean suite.Case[[]byte, A]) []suite.Case[[]byte, A] {
	replace := func(old, with string) func([]byte) ([]byte, error) {
		return func(text []byte) ([]byte, error) { return bytes.ReplaceAll(text, []byte(old), []byte(with)), nil }
	}
	cases := []suite.Case[[]byte, A]{asForm("clean", clean)}
	for _, form := range []struct {
		name  string
		spell func([]byte) ([]byte, error)
	}{
		{"crlf", replace("\n", "\r\n")},
		{"stray-space", func(text []byte) ([]byte, error) {
			middle := len(text) / 2
			return slices.Insert(text, middle+bytes.IndexByte(text[middle:], ','), ' '), nil
		}},
		{"upper-case", func(text []byte) ([]byte, error) { return bytes.ToUpper(text), nil }},
		{"spaces", replace(",", ", ")},
		{"utf16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes},
	} {
		cases = append(cases, asForm(form.name, suite.Derive(clean, func(in suite.Input[[]byte, A]) (suite.Input[[]byte, A], error) {
			text, err := form.spell(in.Data)
			return suite.Input[[]byte, A]{Data: text, Bytes: len(text), Want: in.Want}, err
		}, clean.Checksum, clean.Equal)))
	}
	return cases
}

// asForm renames a case. A form needs many chunks, yet auto is quick on it.
func asForm[A any](form string, c suite.Case[[]byte, A]) suite.Case[[]byte, A] {
	c.Name, c.Large = fmt.Sprintf("form=%s/%ss=%d", form, c.Item, c.Items), false
	return c
}

// rearranged passes each sheet through change, which returns the new answer.
func rearranged(c suite.FoldCase, change func(paper.Sheet, paper.Answer) paper.Answer) suite.FoldCase {
	return suite.Derive(c, func(in suite.Input[[]byte, paper.Answer]) (suite.Input[[]byte, paper.Answer], error) {
		sheet, err := foldhex.ParseSheet(in.Data)
		if err != nil {
			return in, err
		}
		want := change(sheet, in.Want)
		text := make([]byte, 0, len(in.Data))
		for _, dot := range sheet.Dots {
			text = fmt.Appendf(text, "%d,%d\n", dot.X, dot.Y)
		}
		text = append(text, in.Data[bytes.Index(in.Data, []byte("\nfold")):]...)
		return suite.Input[[]byte, paper.Answer]{Data: text, Bytes: len(text), Want: want}, nil
	}, c.Checksum, c.Equal)
}

func sortDots(sheet paper.Sheet, answer paper.Answer) paper.Answer {
	slices.SortFunc(sheet.Dots, func(a, b paper.Dot) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	return answer
}

func equalDots(sheet paper.Sheet, _ paper.Answer) paper.Answer {
	dot := sheet.Dots[0]
	for i := range sheet.Dots {
		sheet.Dots[i] = dot
	}
	for _, fold := range sheet.Folds {
		dot = fold.Apply(dot)
	}
	return paper.NewAnswer(1, slices.Values([]paper.Dot{dot}))
}
