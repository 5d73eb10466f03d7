package memory

import (
	"strings"
	"testing"
)

func TestTooLargeBlamesTheFlagOnlyIfItSetTheLimit(t *testing.T) {
	for _, c := range []struct {
		max, limit int64
		flag       bool
	}{{0, 0, false}, {0, MinLimit, false}, {2 * MinLimit, MinLimit, false}, {MinLimit, MinLimit, true}} {
		err := (&Budget{Max: c.max, limit: c.limit, known: true}).TooLarge("the dots need", "use auto")
		if strings.Contains(err.Error(), "--max-memory") != c.flag {
			t.Errorf("with Max %d and a limit of %d: %v", c.max, c.limit, err)
		}
	}
}
