package inputs

import (
	"fmt"
	"math"
	"testing"

	"github.com/foldhex/foldhex/paper"
)

func TestFormatDots(t *testing.T) {
	values := []int32{math.MaxInt32, 1234567890, 100020003}
	for power := int64(1); power < math.MaxInt32; power *= 10 {
		values = append(values, int32(power-1), int32(power), int32(power+1))
	}
	for bit := range 31 {
		values = append(values, 1<<bit-1, 1<<bit)
	}
	buf := make([]byte, maxDotBytes+numberSpace)
	for _, x := range values {
		for _, y := range values {
			got := string(formatDots(buf, []paper.Dot{{X: x, Y: y}}))
			if want := fmt.Sprintf("%d,%d\n", x, y); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}
