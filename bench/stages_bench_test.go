package bench_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench/internal/suite"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
)

// BenchmarkFoldParse times the general reader alone.
func BenchmarkFoldParse(b *testing.B) {
	benchmarkParse(b, suite.FoldCases(), foldhex.ParseSheet, foldhex.Solver.FoldSheet, func(got, want paper.Sheet) bool {
		return slices.Equal(got.Dots, want.Dots) && slices.Equal(got.Folds, want.Folds)
	})
}

// BenchmarkHexParse times the general reader alone.
func BenchmarkHexParse(b *testing.B) {
	benchmarkParse(b, suite.HexCases(), foldhex.ParseMoves, foldhex.Solver.HexMoves, slices.Equal[[]hex.Move])
}

// BenchmarkFoldSolve times the data structures without the parser.
func BenchmarkFoldSolve(b *testing.B) {
	cases := parsedCases(suite.FoldCases(), foldhex.ParseSheet, suite.SheetChecksum)
	suite.Run(b, cases, byImpl(withoutAuto(foldhex.FoldImpls()), foldhex.Solver.FoldSheet))
}

// BenchmarkHexSolve times the walkers without the parser.
func BenchmarkHexSolve(b *testing.B) {
	cases := parsedCases(suite.HexCases(), foldhex.ParseMoves, suite.MovesChecksum)
	suite.Run(b, cases, byImpl(withoutAuto(foldhex.HexImpls()), foldhex.Solver.HexMoves))
}

// withoutAuto leaves out the implementation that has no separate stages.
func withoutAuto(impls []string) []string {
	return slices.DeleteFunc(impls, func(name string) bool { return name == foldhex.Auto })
}

// benchmarkParse holds each timed parse to a first one, which must solve to the
// generator's answer.
func benchmarkParse[Parsed, A any](b *testing.B, texts []suite.Case[[]byte, A],
	parse func([]byte) (Parsed, error), solve func(foldhex.Solver, Parsed) (A, error), equal func(got, want Parsed) bool,
) {
	var cases []suite.Case[[]byte, Parsed]
	for _, c := range texts {
		cases = append(cases, suite.Derive(c, func(in suite.Input[[]byte, A]) (out suite.Input[[]byte, Parsed], err error) {
			out.Data, out.Bytes = in.Data, in.Bytes
			if out.Want, err = parse(in.Data); err != nil {
				return out, err
			}
			got, err := solve(foldhex.Solver{}, out.Want)
			if err == nil && !c.Equal(got, in.Want) {
				err = fmt.Errorf("the parsed input solves to %v, want %v", got, in.Want)
			}
			return out, err
		}, c.Checksum, equal))
	}
	suite.Run(b, cases, []suite.Impl[[]byte, Parsed]{{Name: "impl=reader", Solve: parse}})
}

func parsedCases[Parsed, A any](texts []suite.Case[[]byte, A], parse func([]byte) (Parsed, error), checksum func(Parsed) uint64) []suite.Case[Parsed, A] {
	var cases []suite.Case[Parsed, A]
	for _, c := range texts {
		cases = append(cases, suite.Derive(c, func(in suite.Input[[]byte, A]) (suite.Input[Parsed, A], error) {
			parsed, err := parse(in.Data)
			return suite.Input[Parsed, A]{Data: parsed, Bytes: in.Bytes, Want: in.Want}, err
		}, checksum, c.Equal))
	}
	return cases
}
