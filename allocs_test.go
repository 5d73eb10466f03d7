//go:build !race

// The race detector makes pools drop what they are given.

package foldhex_test

import (
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/inputs"
)

func TestSmallInputsAllocateOnlyTheirAnswer(t *testing.T) {
	walk, _, err := inputs.HexRecipe{Steps: 8000}.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	for _, kernel := range foldhex.Kernels() {
		s := foldhex.Solver{Kernel: kernel}
		if n := testing.AllocsPerRun(20, func() { _, err = s.Hex(walk) }); n > 0 || err != nil {
			t.Errorf("%s: a walk took %v allocations, want none; error %v", kernel, n, err)
		}
		for _, shape := range []string{"puzzle", "sparse"} {
			sheet, _, err := inputs.FoldRecipe{Dots: 900, Shape: shape}.Bytes()
			if err != nil {
				t.Fatal(err)
			}
			const rowsCellsAndLetters = 3
			if n := testing.AllocsPerRun(20, func() { _, err = s.Fold(sheet) }); n > rowsCellsAndLetters || err != nil {
				t.Errorf("%s: a %s sheet took %v allocations, want %d; error %v",
					kernel, shape, n, rowsCellsAndLetters, err)
			}
		}
	}
}
