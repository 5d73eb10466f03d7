package reader

import (
	"slices"
	"testing"

	"github.com/foldhex/foldhex/internal/solve/scan"
)

func TestCanonicalFoldsAgreeWithParseFold(t *testing.T) {
	check := func(text []byte) bool {
		folds, before := parseCanonicalFolds(nil, text)
		ok := len(folds) > 0
		if ok {
			got, start := folds[0], len(before)+1
			wantStart := scan.LastLineStart(text)
			if want, fault := parseFold(text[wantStart:]); fault != nil || got != want || start != wantStart {
				t.Errorf("%q gave %v at %d, want %v at %d (fault %v)", text, got, start, want, wantStart, fault)
			}
		}
		return ok
	}
	for line, usual := range map[string]bool{"x=0": true, "y=007": true, "x=999999999": true, "y=2147483648": false,
		"z=1": false, "x=": false} {
		text := []byte("1,2\n3,4\n5,6\n7,8\n9,0\nfold along " + line)
		if check(text) != usual {
			t.Errorf("%q: want usual to be %t", text, usual)
		}
		for at := range text {
			check(text[at:])
			for b := range 256 {
				check(slices.Concat(text[:at], []byte{byte(b)}, text[at+1:]))
			}
		}
	}
}
