package auto

import (
	"testing"
	"unsafe"
)

func TestEachHugePageOfALargeRunIsMadeReadyOnceBeforeItsUse(t *testing.T) {
	var slabs slabList
	var ready []*slab
	const pages = 20
	for range prefaultFrom + pages*slabsPerHugePage {
		if _, nextPage := slabs.next(); nextPage != nil {
			ready = append(ready, nextPage)
		}
	}
	if len(ready) != pages {
		t.Fatalf("%d pages were made ready, want %d", len(ready), pages)
	}
	for i, first := range ready {
		page := slabs.all[prefaultFrom+(i+1)*slabsPerHugePage:][:slabsPerHugePage]
		if whole := unsafe.Slice(first, slabsPerHugePage); first != page[0] ||
			&whole[slabsPerHugePage-1] != page[slabsPerHugePage-1] {
			t.Errorf("page %d is not the one after the page in use", i)
		}
	}
}
