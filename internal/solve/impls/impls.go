package foldhex

import (
	"context"
	"fmt"
	"strings"

	"github.com/foldhex/foldhex/dense"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
	"github.com/foldhex/foldhex/sparse"
)

// Auto is the name of each puzzle's tuned implementation, which parses as it solves.
const Auto = "auto"

// The other implementations take their input from the general reader. One that is listed here
// is tested, benchmarked and offered by the command. The plain reference comes first.
var (
	foldImpls = impls[sheetSolver]{
		{"map", ofAnyArea(sparse.Map)},
		{"sorted", ofAnyArea(sparse.Sorted)},
		{"bitset", dense.Bitset},
	}
	hexImpls = impls[func() walker]{
		{"axial", func() walker { return new(hex.AxialWalker) }},
		{"cube", func() walker { return new(hex.CubeWalker) }},
	}
)

// FoldImpls returns the names of the origami implementations:
// the plain reference first, and [Auto] last.
func FoldImpls() []string { return foldImpls.names() }

// HexImpls returns the names of the hex implementations:
// the plain reference first, and [Auto] last.
func HexImpls() []string { return hexImpls.names() }

type sheetSolver func(ctx context.Context, sheet paper.Sheet, maxGrid int64) (paper.Answer, error)

func ofAnyArea(solve func(context.Context, paper.Sheet) (paper.Answer, error)) sheetSolver {
	return func(ctx context.Context, sheet paper.Sheet, _ int64) (paper.Answer, error) { return solve(ctx, sheet) }
}

type walker interface {
	Walk(moves []hex.Move)
	Answer() hex.Answer
}

type impls[Impl any] []struct {
	name string
	impl Impl
}

func (list impls[Impl]) names() []string {
	var names []string
	for _, entry := range list {
		names = append(names, entry.name)
	}
	return append(names, Auto)
}

func (list impls[Impl]) find(name string) (impl Impl, err error) {
	for _, entry := range list {
		if entry.name == name {
			return entry.impl, nil
		}
	}
	return impl, fmt.Errorf("implementation %q is unknown; choose from %s", name, strings.Join(list.names(), ", "))
}

func (s Solver) isAuto() bool { return s.Impl == "" || s.Impl == Auto }
