package rounds

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
)

// logged returns a schedule that writes each round's number and each member's name to log.
func logged(log *strings.Builder, rounds int, groups ...[]string) Schedule[string] {
	return Schedule[string]{
		Groups: groups, Rounds: rounds,
		Prepare: func(_ context.Context, round int) error { fmt.Fprint(log, round); return nil },
		Measure: func(_ context.Context, member string, _ int) error { log.WriteString(member); return nil },
	}
}

func TestGroupsStayTogetherAndRotate(t *testing.T) {
	var log strings.Builder
	s := logged(&log, 3, []string{"a", "b", "c"}, nil, []string{"X", "Y"})
	var progress string
	s.Progress = func(done, total int64) { progress = fmt.Sprint(done, total) }
	finished, err := s.Run(t.Context())
	if want := "0abcXY1bcaYX2cabXY"; log.String() != want || finished != 3 || err != nil || progress != "15 15" {
		t.Errorf("ran %s, want %s; %d rounds, progress %s, %v", &log, want, finished, progress, err)
	}
}

func TestDueSetsThePasses(t *testing.T) {
	var log strings.Builder
	s := logged(&log, 3, []string{"a", "b"})
	s.Due = func(_ []string, round, passes int) bool { return passes < round }
	if _, err := s.Run(t.Context()); log.String() != "01ba2abba" || err != nil {
		t.Errorf("ran %s, %v", &log, err)
	}
}

func TestShuffleFollowsNoPattern(t *testing.T) {
	var log strings.Builder
	s := logged(&log, 1000, []string{"a", "b"})
	s.Shuffle, s.Prepare = true, func(context.Context, int) error { log.WriteString(" "); return nil }
	if _, err := s.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, passes := range []string{"ab ab", "ab ba", "ba ab", "ba ba"} {
		if !strings.Contains(log.String(), passes) {
			t.Errorf("%q never occurs", passes)
		}
	}
}

func TestCancellingKeepsTheFinishedRounds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var log strings.Builder
	s := logged(&log, 5, []string{"a", "b"})
	s.Progress = func(done, _ int64) {
		if done == 5 {
			cancel()
		}
	}
	if finished, err := s.Run(ctx); log.String() != "0ab1ba2a" || finished != 2 || !errors.Is(err, context.Canceled) {
		t.Errorf("ran %s; %d rounds, %v", &log, finished, err)
	}
}
