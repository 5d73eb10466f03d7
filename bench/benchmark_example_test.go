package bench_test

import (
	"fmt"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench"
	"github.com/foldhex/foldhex/hex"
)

// In a test file, write the inner function as BenchmarkHex and run
// "foldhex bench --bench Hex/shape=puzzle".
func ExampleCompareHex() {
	solve := func(text []byte) (hex.Answer, error) {
		moves, err := foldhex.ParseMoves(text)
		answer := hex.Answer{Steps: int64(len(moves))}
		var at hex.Cube
		for _, move := range moves {
			at = at.Add(move.Step())
			answer.Part1 = at.Distance()
			answer.Part2 = max(answer.Part2, answer.Part1)
		}
		return answer, err
	}
	fmt.Println(testing.Benchmark(func(b *testing.B) {
		bench.CompareHex(b, "mine", solve)
	}))
}
