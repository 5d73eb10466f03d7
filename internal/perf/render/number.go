package render

import (
	"strconv"
	"strings"

	"golang.org/x/perf/benchunit"
)

// Quantity formats a value of a normalised benchmark unit, as in "1.250 ms" or
// "3.000 MiB". Counts and unknown units get a bare prefix, as in "1.200k".
func Quantity(value float64, unit string) string {
	class := benchunit.ClassOf(unit)
	if class == benchunit.Decimal && !inSeconds(unit) && 0.001 <= value && value < 1 {
		return strconv.FormatFloat(value, 'g', 3, 64) // "880m" allocations would read as millions.
	}
	scale := benchunit.CommonScale([]float64{value}, class)
	prefix := scale.Prefix
	scale.Prefix = ""
	if prefix == "" && value == float64(int64(value)) && !strings.HasPrefix(unit, "sec") {
		scale.Prec = 0
	}
	switch number := scale.Format(value); {
	case inSeconds(unit):
		return number + " " + prefix + "s"
	case unit == "B/s":
		return number + " " + prefix + "B/s"
	case class == benchunit.Binary:
		return number + " " + prefix + "B"
	default:
		return number + prefix
	}
}

func inSeconds(unit string) bool {
	numerator, _, _ := strings.Cut(unit, "/")
	return numerator == "sec" || strings.HasSuffix(numerator, "-sec")
}

// Factor formats a ratio to about three digits: "1.25", "12.5", "125", "0.012".
func Factor(ratio float64) string {
	if 0 < ratio && ratio < 0.0995 {
		return strconv.FormatFloat(ratio, 'g', 2, 64)
	}
	decimals := 2
	if ratio >= 99.95 {
		decimals = 0
	} else if ratio >= 9.995 {
		decimals = 1
	}
	return strconv.FormatFloat(ratio, 'f', decimals, 64)
}

// Plural counts things whose plural ends in s: "1 dot", "2 dots".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
