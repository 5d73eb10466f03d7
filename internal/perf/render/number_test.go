package render

import "testing"

func TestQuantity(t *testing.T) {
	for _, c := range []struct {
		value      float64
		unit, want string
	}{
		{0.00125, "sec/op", "1.250 ms"},
		{3 << 20, "B/op", "3.000 MiB"},
		{0, "allocs/op", "0"},
		{0.8805, "allocs/op", "0.88"},
		{12, "allocs/op", "12"},
		{1200, "allocs/op", "1.200k"},
	} {
		if got := Quantity(c.value, c.unit); got != c.want {
			t.Errorf("%g %s is written as %q, want %q", c.value, c.unit, got, c.want)
		}
	}
}
