package inputs_test

import (
	"fmt"
	"testing"

	"github.com/foldhex/foldhex/inputs"
)

func BenchmarkGenFold(b *testing.B) {
	const dots = 1e7
	for _, shape := range inputs.FoldShapes() {
		b.Run(fmt.Sprintf("shape=%s/area=default", shape), func(b *testing.B) {
			benchmarkWrite(b, inputs.FoldRecipe{Dots: dots, Shape: shape}, dots, "ns/dot")
		})
	}
	b.Run("shape=puzzle/area=1e15", func(b *testing.B) {
		benchmarkWrite(b, inputs.FoldRecipe{Dots: dots, Area: 1e15}, dots, "ns/dot")
	})
}

func BenchmarkGenHex(b *testing.B) {
	const steps = 1e7
	for _, shape := range inputs.HexShapes() {
		b.Run("shape="+shape, func(b *testing.B) {
			benchmarkWrite(b, inputs.HexRecipe{Steps: steps, Shape: shape}, steps, "ns/step")
		})
	}
}

func benchmarkWrite(b *testing.B, r recipe, items float64, unit string) {
	b.ReportAllocs()
	var size int64
	discard := writerFunc(func(p []byte) (int, error) {
		size += int64(len(p))
		return len(p), nil
	})
	for b.Loop() {
		size = 0
		if _, err := write(b.Context(), r, discard); err != nil {
			b.Fatal(err)
		}
	}
	b.SetBytes(size)
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/items, unit)
}
