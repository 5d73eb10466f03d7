package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// An axis maps values to pixels by their logarithms.
type axis struct {
	low, high float64 // the logarithms at its ends
	from, to  float64 // where those lie, in pixels
}

func newAxis(values []float64, from, to float64) axis {
	low, high := math.Log10(slices.Min(values)), math.Log10(slices.Max(values))
	margin := max(0.09, (high-low)/25) // Even a flat curve then has a tick near it.
	return axis{low - margin, high + margin, from, to}
}

func (a axis) place(value float64) float64 {
	return a.from + (a.to-a.from)*(math.Log10(value)-a.low)/(a.high-a.low)
}

// ticks returns round values on the axis, as many as can lie minGap pixels apart.
func (a axis) ticks(minGap float64) []float64 {
	pixelsPerDecade := math.Abs(a.to-a.from) / (a.high - a.low)
	multiples := []float64{1}
	switch {
	case pixelsPerDecade*math.Log10(6.0/5) >= minGap:
		multiples = []float64{1, 1.5, 2, 3, 4, 5, 6, 8}
	case pixelsPerDecade*math.Log10(2) >= minGap:
		multiples = []float64{1, 2, 5}
	}
	decadesPerTick := int(math.Ceil(minGap / pixelsPerDecade))
	var ticks []float64
	for exponent := int(math.Floor(a.low)); float64(exponent) <= a.high; exponent++ {
		for _, multiple := range multiples {
			value := multiple * math.Pow10(exponent)
			if at := math.Log10(value); exponent%decadesPerTick == 0 && a.low <= at && at <= a.high {
				ticks = append(ticks, value)
			}
		}
	}
	return ticks
}

// Count writes a value that is not negative to three digits: "300", "10k", "2.5M", and "1e+21" past the usual prefixes.
func Count(value float64) string {
	prefixes := []string{"p", "n", "µ", "m", "", "k", "M", "G", "T", "P", "E"}
	thousands := math.Floor(math.Log10(value/0.9995) / 3) // From 999.5 on, three digits round up to the next prefix.
	if i := int(thousands) + slices.Index(prefixes, ""); value > 0 && 0 <= i && i < len(prefixes) {
		return fmt.Sprintf("%.3g%s", value/math.Pow(1000, thousands), prefixes[i])
	}
	return fmt.Sprintf("%.3g", value)
}

// Amount is [Count] with a unit's symbol after the prefix, as in "10 µs".
func Amount(value float64, symbol string) string {
	text := Count(value)
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	return number + " " + text[len(number):] + symbol
}
