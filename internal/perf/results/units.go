package results

import (
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"
)

// Units is what a file's Unit lines declare.
type Units benchfmt.UnitMetadataMap

// A Direction says which way a unit improves.
type Direction int

// The directions. Each is the sign of a change for the better.
const (
	LowerIsBetter    Direction = -1
	UnknownDirection Direction = 0
	HigherIsBetter   Direction = 1
)

// Direction returns what better= declares for a normalised unit. Without that,
// times, B/op and allocs/op should fall and rates should rise.
func (u Units) Direction(unit string) Direction {
	declared := benchfmt.UnitMetadataMap(u)
	switch better := declared.GetBetter(unit); {
	case better != 0 || declared.Get(unit, "better") != nil:
		return Direction(better)
	case IsRate(unit):
		return HigherIsBetter
	case IsDuration(unit):
		return LowerIsBetter
	}
	return UnknownDirection
}

// Exact reports whether a unit is declared with assume=exact.
func (u Units) Exact(unit string) bool {
	assume := benchfmt.UnitMetadataMap(u).Get(unit, "assume")
	return assume != nil && assume.Value == "exact"
}

// IsRate reports whether a unit counts something per second.
func IsRate(unit string) bool {
	return strings.HasSuffix(unit, "/s") || strings.HasSuffix(unit, "/sec")
}

// IsDuration reports whether a normalised unit is a time, such as "sec/op", "ms/op" or "p99-µs".
func IsDuration(unit string) bool {
	numerator, _, _ := strings.Cut(unit, "/")
	return slices.ContainsFunc(strings.FieldsFunc(numerator, func(r rune) bool { return r == '-' || r == '_' }), func(word string) bool {
		return slices.Contains([]string{"sec", "s", "ms", "us", "\u00b5s", "\u03bcs", "ns"}, word) // the micro sign, and mu
	})
}

// NormalUnit spells a unit as benchstat does: "sec/op" for "ns/op", "B/s" for "MB/s".
func NormalUnit(unit string) string {
	_, normal := benchunit.Tidy(1, unit)
	return normal
}
