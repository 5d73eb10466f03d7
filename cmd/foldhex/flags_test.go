package main

import "testing"

func TestParseCount(t *testing.T) {
	for text, want := range map[string]int64{
		"1000000": 1e6, "1e6": 1e6, "1M": 1e6, "1_000": 1e3, "2.5k": 2500, "1E10": 1e10, "010": 10,
		"256MiB": 256 << 20, "9223372036854775807": 1<<63 - 1,
	} {
		if got, err := parseCount(text); got != want || err != nil {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "-1", "1.5", "1e19", "1e999999999", "0x10", "1B", "NaN", "1,000"} {
		if got, err := parseCount(text); err == nil {
			t.Errorf("%q: got %d, want an error", text, got)
		}
	}
}
