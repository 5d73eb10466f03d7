package results

import (
	"math"
	"strconv"
	"strings"
)

// A Part is what stands between two slashes of a name: "key=value", or a bare value.
type Part struct {
	Key, Value string
}

// Parts returns the parts of the benchmark's Path. The function's name comes first.
func (b *Benchmark) Parts() []Part { return splitPath(b.Path()) }

func splitPath(path string) []Part {
	var parts []Part
	for text := range strings.SplitSeq(path, "/") {
		if key, value, found := strings.Cut(text, "="); found && key != "" && parts != nil {
			parts = append(parts, Part{key, value})
		} else {
			parts = append(parts, Part{Value: text})
		}
	}
	return parts
}

// JoinParts returns the path that the parts make up.
func JoinParts(parts []Part) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = part.String()
	}
	return strings.Join(texts, "/")
}

func (p Part) String() string {
	if p.Key == "" {
		return p.Value
	}
	return p.Key + "=" + p.Value
}

var sizeSyntax = lazyRegexp(`^([0-9.]+(?:[eE]\+?[0-9]+)?)(?:([kKMGT])(i?))?B?$`)

// Size reads the value as a positive quantity: 1000, 1e3, 1k or 4KiB.
func (p Part) Size() (float64, bool) {
	match := sizeSyntax().FindStringSubmatch(p.Value)
	if match == nil {
		return 0, false
	}
	size, err := strconv.ParseFloat(match[1], 64)
	if prefix := strings.ToUpper(match[2]); prefix != "" {
		base := 1000.0
		if match[3] != "" {
			base = 1024
		}
		size *= math.Pow(base, float64(1+strings.Index("KMGT", prefix)))
	}
	return size, err == nil && Plausible(size)
}

// Plausible reports whether x is positive and so far from the ends of float64
// that ratios and logarithms of such numbers stay finite.
func Plausible(x float64) bool { return 1e-30 < x && x < 1e30 }
