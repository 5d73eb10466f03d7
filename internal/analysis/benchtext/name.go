package benchtext

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"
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

// ParseName splits a name such as "Fold/dots=100/impl=map-8".
func ParseName(full string) Name {
	base, parts := benchfmt.Name(full).Parts()
	name := Name{Parts: []Part{{Value: string(base)}}}
	for _, part := range parts {
		text, isPart := strings.CutPrefix(string(part), "/")
		if !isPart {
			name.Procs = text
		} else if key, value, found := strings.Cut(text, "="); found && key != "" {
			name.Parts = append(name.Parts, Part{key, value})
		} else {
			name.Parts = append(name.Parts, Part{Value: text})
		}
	}
	return name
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

var sizeSyntax = regexp.MustCompile(`^([0-9.]+(?:[eE]\+?[0-9]+)?)(?:([kKMGT])(i?))?B?$`)

// Size reads the value as a positive quantity: 1000, 1e3, 1k or 4KiB.
func (p Part) Size() (float64, bool) {
	match := sizeSyntax.FindStringSubmatch(p.Value)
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
