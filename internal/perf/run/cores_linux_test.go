package run

import (
	"fmt"
	"testing"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

func TestHalvesKeepThreadsOfACoreTogether(t *testing.T) {
	// Two sockets of five cores. CPU n and CPU n+10 are threads of one core.
	topology := func(cpu int) core { return core{fmt.Sprint(cpu % 10 / 5), fmt.Sprint(cpu % 10)} }
	for _, test := range []struct {
		cpus []int
		want string
	}{
		{[]int{0, 1}, "[[0] [1]]"},
		{[]int{0, 10}, "[[] []]"},
		{[]int{0, 1, 10}, "[[0] [1]]"},
		{[]int{0, 1, 2, 3, 4, 5, 6, 10, 11, 12, 13, 14, 15, 16}, "[[0 2 10 12] [1 3 11 13]]"},
	} {
		var halves [2][]int
		for i, set := range splitCores(test.cpus, topology) {
			halves[i] = lists.Where(test.cpus, set.IsSet)
		}
		if got := fmt.Sprint(halves); got != test.want {
			t.Errorf("%v: got %s, want %s", test.cpus, got, test.want)
		}
	}
}
