package results

import (
	"math/big"
	"strings"

	"github.com/foldhex/foldhex/internal/lazyregexp"
)

// A Part is what stands between two slashes of a name: "key=value", or a bare value.
type Part struct {
	Key, Value string
}

// Parts returns the parts of the benchmark's Path. The function's name comes first.
func (b *Benchmark) Parts() []Part {
	var parts []Part
	for text := range strings.SplitSeq(b.Path(), "/") {
		if key, value, found := strings.Cut(text, "="); found && key != "" && parts != nil {
			parts = append(parts, Part{key, value})
		} else {
			parts = append(parts, Part{Value: text})
		}
	}
	return parts
}

func (p Part) String() string {
	if p.Key == "" {
		return p.Value
	}
	return p.Key + "=" + p.Value
}

// quantitySyntax matches a number, a prefix such as k, and the i that makes the prefix binary.
var quantitySyntax = lazyregexp.New(`^([0-9.]+(?:[eE]\+?[0-9]{1,2})?)(?:([kKMGT])(i?))?B?$`)

// ParseQuantity reads 1000, 1e3, 1k or 4KiB exactly.
func ParseQuantity(text string) (n *big.Rat, ok bool) {
	match := quantitySyntax().FindStringSubmatch(text)
	if match == nil {
		return nil, false
	}
	if n, ok = new(big.Rat).SetString(match[1]); !ok {
		return nil, false
	}
	factor := big.NewRat(1000, 1)
	if match[3] == "i" {
		factor.SetInt64(1024)
	}
	for range strings.IndexAny("KMGT", strings.ToUpper(match[2])) + 1 {
		n.Mul(n, factor)
	}
	return n, true
}

// Size reads the value as a positive quantity.
func (p Part) Size() (float64, bool) {
	n, ok := ParseQuantity(p.Value)
	if !ok {
		return 0, false
	}
	size, _ := n.Float64()
	return size, Plausible(size)
}

// Plausible reports whether x is positive and so far from the ends of float64
// that ratios and logarithms of such numbers stay finite.
func Plausible(x float64) bool { return 1e-30 < x && x < 1e30 }
