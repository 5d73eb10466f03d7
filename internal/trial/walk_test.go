package trial

import "testing"

// The search knows only which cells are neighbours.
func TestDistanceAgreesWithSearch(t *testing.T) {
	const radius = 40
	distances := map[cell]int64{{}: 0}
	for queue := []cell{{}}; distances[queue[0]] < radius; queue = queue[1:] {
		for h := range heading(len(compass)) {
			next := queue[0].move(h)
			if _, seen := distances[next]; seen {
				continue
			}
			distances[next] = distances[queue[0]] + 1
			queue = append(queue, next)
			if got := next.distance(); got != distances[next] {
				t.Fatalf("%v: got %d, want %d", next, got, distances[next])
			}
		}
	}
}
