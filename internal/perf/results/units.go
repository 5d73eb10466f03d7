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

// IsRate reports whether a unit counts something per unit of time, as "B/s" and "ops_per_sec" do.
func IsRate(unit string) bool {
	numerator, denominator := fraction(unit)
	if len(denominator) == 0 {
		return len(numerator) > 0 && slices.Contains(rateWords, numerator[len(numerator)-1])
	}
	return hasTime(denominator) && !hasTime(numerator)
}

// IsDuration reports whether a unit is a time, such as "sec/op", "ms/op", "p99-µs" or "ns_per_row".
func IsDuration(unit string) bool {
	numerator, _ := fraction(unit)
	return hasTime(numerator) && !IsRate(unit)
}

var (
	// Both the micro sign and the letter mu are in use.
	timeWords = strings.Fields("s sec secs second seconds ms us \u00b5s \u03bcs ns")
	rateWords = strings.Fields("persec persecond qps rps tps fps iops")
)

// fraction returns the words of a unit before and after its first "/" or "per".
func fraction(unit string) (numerator, denominator []string) {
	words := strings.Fields(strings.ToLower(wordBreaks.Replace(unit)))
	if i := slices.Index(words, "per"); i >= 0 {
		return words[:i], words[i+1:]
	}
	return words, nil
}

var wordBreaks = strings.NewReplacer("/", " per ", "Per", " per ", "_", " ", "-", " ")

func hasTime(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(timeWords, word) })
}

// NormalUnit spells a unit as benchstat does: "sec/op" for "ns/op", "B/s" for "MB/s".
func NormalUnit(unit string) string {
	_, normal := benchunit.Tidy(1, unit)
	return normal
}
