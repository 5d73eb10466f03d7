package bench_test

import (
	"bytes"
	"context"
	"strconv"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/bench/internal/suite"
	"github.com/foldhex/foldhex/dense"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
	"github.com/foldhex/foldhex/paper"
)

// BenchmarkFoldParser times the whole job with bitset, behind each way to parse the dots.
// The first two parsers trust their text, and the others check every byte.
func BenchmarkFoldParser(b *testing.B) {
	realSize := suite.Fold(inputs.FoldRecipe{Shape: "puzzle", Dots: 1e3})
	suite.Run(b, []suite.Case[paper.Answer]{realSize}, []suite.Impl[paper.Answer]{
		{Name: "parser=split", Solve: bitsetAfter(parseBySplitting)},
		{Name: "parser=bytes", Solve: bitsetAfter(parseBytes)},
		{Name: "parser=words", Solve: bitsetAfter(parseWith(kernel.Portable))},
		{Name: "parser=vectors", Solve: bitsetAfter(parseWith(kernel.Available()[0]))},
	})
}

// A dotParser appends the dots of text, whose every line is a dot and has its end.
type dotParser func(dots []paper.Dot, text []byte) []paper.Dot

func parseBySplitting(dots []paper.Dot, text []byte) []paper.Dot {
	for _, line := range strings.Fields(string(text)) {
		numbers := strings.Split(line, ",")
		x, _ := strconv.Atoi(numbers[0])
		y, _ := strconv.Atoi(numbers[1])
		dots = append(dots, paper.Dot{X: int32(x), Y: int32(y)})
	}
	return dots
}

func parseBytes(dots []paper.Dot, text []byte) []paper.Dot {
	var x, n int32
	for _, c := range text {
		switch c {
		case ',':
			x, n = n, 0
		case '\n':
			dots, n = append(dots, paper.Dot{X: x, Y: n}), 0
		default:
			n = n*10 + int32(c-'0')
		}
	}

	return dots
}

func parseWith(k kernel.Kernel) dotParser {
	batch := new(simd.Batch)
	return func(dots []paper.Dot, text []byte) []paper.Dot {
		for {
			if text = batch.Parse(k, text, reader.ParseDotLines); len(batch.Dots()) == 0 {
				return dots
			}
			dots = append(dots, batch.Dots()...)
		}
	}
}

// bitsetAfter reuses one sheet, so that the parsers differ in nothing but their own work.
func bitsetAfter(parse dotParser) func([]byte) (paper.Answer, error) {
	var sheet paper.Sheet
	return func(text []byte) (paper.Answer, error) {
		blank := bytes.IndexByte(text, 'f') - 1
		sheet.Dots, sheet.Folds = parse(sheet.Dots[:0], text[:blank]), sheet.Folds[:0]
		for line := range bytes.Lines(text[blank+1:]) {
			axis, number, _ := bytes.Cut(bytes.TrimSpace(line[len("fold along "):]), []byte("="))
			at, err := strconv.Atoi(string(number))
			if err != nil {
				return paper.Answer{}, err
			}
			sheet.Folds = append(sheet.Folds, paper.Fold{Axis: paper.Axis(axis[0] - 'x'), Line: int32(at)})
		}
		return dense.Bitset(context.Background(), sheet, dense.DefaultMaxGrid)
	}
}
