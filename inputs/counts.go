package inputs

import (
	"fmt"
	"math"
)

// counts holds the number of dots before the first fold and after it.
type counts struct {
	dots  int64
	sites int64    // cells that hold a dot after the first fold: part 1
	merge *float64 // if nil, sites is the most there can be until the sheet is known
}

func newCounts(dots int64, merge *float64) counts {
	n := counts{dots, dots, merge}
	if merge != nil {
		n.sites -= min(shareOf(dots, *merge), dots/2)
	}
	return n
}

// shareOf gives the same result on every platform: a count fits a float64
// exactly, and a lone multiplication has one correct rounding.
func shareOf(count int64, share float64) int64 { return int64(math.Round(float64(count) * share)) }

// dotsFor returns the fewest dots that leave so many sites.
func (n counts) dotsFor(sites int64) int64 {
	dots := sites
	for newCounts(dots, n.merge).sites < sites {
		dots++
	}
	return dots
}

func (n counts) String() string {
	if n.sites == n.dots {
		return fmt.Sprintf("%d dots", n.dots)
	}
	return fmt.Sprintf("%d dots that merge into %d", n.dots, n.sites)
}

func (s sheet) ink() int64 { return int64(len(s.tile.pixels)) }

// stripCapacity is the number of cells in one strip that fold onto the message.
func (s sheet) stripCapacity() int64 { return s.ink() * s.strip() * s.tiles(otherAxis(s.first)) }

// siteCapacity is the most sites there can be: the covered strip and any margin, both full.
func (s sheet) siteCapacity() int64 {
	return s.ink() * (s.strip() + s.margin()) * s.tiles(otherAxis(s.first))
}

// holds reports whether the sheet has room for the dots.
func (s sheet) holds(n counts) bool {
	switch {
	case s.shape == shapeMural:
		return s.originalSites(n) <= s.ink()<<(s.originalBits(s.first)+s.originalBits(otherAxis(s.first)))
	case n.merge == nil:
		return n.dots <= s.siteCapacity()+s.stripCapacity()
	}
	return n.sites <= s.siteCapacity() && n.dots-n.sites <= s.stripCapacity()
}

// usualSites lets about 15% of the dots merge, as in real inputs: fewer if the
// message needs them apart, more if the sheet is crowded.
func (s sheet) usualSites(dots int64, rng *random) int64 {
	merged := dots*135/1000 + rng.below(dots*35/1000+1)
	return min(max(dots-merged, s.ink()), s.siteCapacity())
}

// coveredSites returns how many sites lie under the flap. The rest lie in the margin.
func (s sheet) coveredSites(n counts) int64 {
	if s.margin() == 0 {
		return n.sites
	}
	// A site with two dots must be covered, and the margin holds one strip.
	return min(max(n.sites-n.sites/3, n.dots-n.sites), s.stripCapacity())
}

// originalSites returns how many sites get a tile of their own: all, except on a mural.
func (s sheet) originalSites(n counts) int64 {
	if s.shape != shapeMural {
		return n.sites
	}
	return max((n.dots+sitesPerOriginal-1)/sitesPerOriginal, s.ink())
}
