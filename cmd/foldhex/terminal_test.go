package main

import (
	"strings"
	"testing"
	"time"
)

func TestProgressLine(t *testing.T) {
	p := progress{label: "reading", unit: "B"}
	for _, test := range []struct {
		done, total int64
		want        string
	}{
		{3e9, 12e9, "reading  25% [=====               ] 1.5 GB/s, 6s left"},
		{8, 8, "reading 100% [====================] 4 B/s, 0s left"},
		{999_900, -1, "reading 1 MB, 500 kB/s"},
		{0, 0, "reading 0 B, 0 B/s"},
	} {
		if got := p.describe(test.done, test.total, 2*time.Second); got != test.want {
			t.Errorf("%d of %d: got %q, want %q", test.done, test.total, got, test.want)
		}
	}
}

func TestProgressWaitsAndErasesItself(t *testing.T) {
	var screen strings.Builder
	p := progress{label: "reading", unit: "B", out: &screen, due: time.Now().Add(time.Hour)}
	if p.set(1, 2); screen.Len() > 0 {
		t.Errorf("quick work drew %q", &screen)
	}
	p.due = time.Time{}
	p.set(1, 2)
	line := strings.Trim(screen.String(), "\r")
	p.finish()
	p.set(2, 2)
	if want := "\r" + line + "\r\r" + strings.Repeat(" ", len(line)) + "\r"; line == "" || screen.String() != want {
		t.Errorf("got %q, want a line and then as many spaces", &screen)
	}
}
