package run

import (
	"fmt"
	"testing"
)

func TestHalvesKeepThreadsOfACoreTogether(t *testing.T) {
	// Two sockets of five cores. CPU n and CPU n+10 are threads of one core.
	topology := func(cpu int) (string, string) { return fmt.Sprint(cpu % 10 / 5), fmt.Sprint(cpu % 10) }
	for _, test := range []struct {
		cpus []int
		want string
	}{
		{[]int{0, 1}, "[[0] [1]]"},
		{[]int{0, 10}, "[[] []]"},
		{[]int{0, 1, 10}, "[[0] [1]]"},
		{[]int{0, 1, 2, 3, 4, 5, 6, 10, 11, 12, 13, 14, 15, 16}, "[[0 10 2 12] [1 11 3 13]]"},
	} {
		if got := fmt.Sprint(splitCores(test.cpus, topology)); got != test.want {
			t.Errorf("%v: got %s, want %s", test.cpus, got, test.want)
		}
	}
}
