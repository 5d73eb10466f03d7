package results

import (
	"math"
	"strconv"
	"strings"
)

// A Name is a benchmark's name taken apart.
type Name struct {
	Parts []Part // the function's name comes first
	Procs string // the GOMAXPROCS suffix, such as "-8", or ""
}

// A Part is what stands between two slashes: "key=value", or a bare value.
type Part struct {
	Key, Value string
}

// ParseName splits a name such as "Fold/dots=100/impl=map-8". It takes the name
// alone at its word; Benchmark.Parts knows whether the "-8" is GOMAXPROCS.
func ParseName(full string) Name {
	path, _ := cutProcs(full)
	return Name{splitPath(path), full[len(path):]}
}

// Parts returns the parts of the benchmark's Path.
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

// Get returns the value of key, or "".
func (n Name) Get(key string) string {
	for _, part := range n.Parts {
		if part.Key == key {
			return part.Value
		}
	}
	return ""
}

// Path returns the name without its GOMAXPROCS suffix.
func (n Name) Path() string {
	texts := make([]string, len(n.Parts))
	for i, part := range n.Parts {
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
