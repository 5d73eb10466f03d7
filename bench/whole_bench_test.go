package bench_test

import (
	"testing"

	"github.com/foldhex/foldhex/bench/internal/suite"
)

// BenchmarkFold times the whole job, from text in memory to both answers.
func BenchmarkFold(b *testing.B) { suite.Run(b, suite.FoldCases(), suite.FoldImpls()) }

// BenchmarkHex times the whole job, from text in memory to both answers.
func BenchmarkHex(b *testing.B) { suite.Run(b, suite.HexCases(), suite.HexImpls()) }

// BenchmarkFoldArea times the same job as the dots and the sheet's area vary separately.
func BenchmarkFoldArea(b *testing.B) { suite.Run(b, suite.AreaCases(), suite.FoldImpls()) }
