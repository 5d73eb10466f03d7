// Package impls lists the readable implementations, which take their input from the general
// readers. One that is listed here is tested, benchmarked and offered by the command.
package impls

import (
	"fmt"
	"strings"

	"github.com/foldhex/foldhex/dense"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/sparse"
)

// Auto is the name of each puzzle's tuned implementation, which parses as it solves.
const Auto = "auto"

// The implementations of each puzzle, with the plain reference first.
var (
	Fold = List[SheetSolver]{
		{"map", SheetSolver{WithSet: sparse.Map}},
		{"twomaps", SheetSolver{WithSet: sparse.TwoMaps}},
		{"sorted", SheetSolver{WithSet: sparse.Sorted, BytesPerDot: 16}},
		{"radix", SheetSolver{WithSet: sparse.Radix, BytesPerDot: 17}},
		{"hashset", SheetSolver{WithSet: sparse.HashSet, BytesPerDot: 24}},
		{"bitset", SheetSolver{WithGrid: dense.Bitset}},
		{"roaring", SheetSolver{WithSet: sparse.Roaring, BytesPerDot: 64, BytesPerSquare: 448}},
	}
	Hex = List[func() Walker]{
		{"axial", func() Walker { return new(hex.AxialWalker) }},
		{"cube", func() Walker { return new(hex.CubeWalker) }},
		{"packed", func() Walker { return new(hex.PackedWalker) }},
	}
)

// A Walker solves a walk from batches of parsed moves.
type Walker interface {
	Walk(moves []hex.Move)
	Answer() hex.Answer
}

// NewWalker starts a walk with the named implementation. The kernels of [Auto] work on
// text, so here it stands for "packed", and so does the empty name.
func NewWalker(name string) (Walker, error) {
	if name == "" || name == Auto {
		name = "packed"
	}
	start, err := Hex.Find(name)
	if err != nil {
		return nil, err
	}
	return start(), nil
}

// A List holds implementations by name.
type List[Impl any] []struct {
	name string
	impl Impl
}

// Names returns the names in the list, and then [Auto].
func (list List[Impl]) Names() (names []string) {
	for _, entry := range list {
		names = append(names, entry.name)
	}
	return append(names, Auto)
}

// Find returns the implementation of that name.
func (list List[Impl]) Find(name string) (impl Impl, err error) {
	for _, entry := range list {
		if entry.name == name {
			return entry.impl, nil
		}
	}
	return impl, fmt.Errorf("implementation %q is unknown; choose from %s", name, strings.Join(list.Names(), ", "))
}
