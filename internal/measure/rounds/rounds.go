// Package rounds schedules measurements so that a machine's drift favours none of them.
//
// Timing A ten times and then B ten times compares two periods as much as two
// programs. A schedule takes them in rounds, and changes their order each time,
// since running second is by itself enough to change a time:
//
//	round 0: A B C
//	round 1: B C A
//	round 2: C A B
package rounds

import (
	"context"
	"math/rand/v2"
	"slices"
)

// A Schedule measures every member of every group in each round, one at a time.
type Schedule[Member any] struct {
	// The members of a group are compared with each other, so they run back to back.
	Groups [][]Member
	Rounds int
	// Shuffle puts a group in random order for each pass, in place of rotating it.
	Shuffle bool

	// Measure takes one measurement. An error ends the whole schedule, so a
	// member's own failure is for Measure to record, and to skip from then on.
	Measure func(ctx context.Context, member Member, round int) error

	// Prepare, if set, is called before each round.
	Prepare func(ctx context.Context, round int) error
	// Due, if set, says whether a group that has had so many passes in this
	// round gets another. Without it, each group gets one.
	Due func(group []Member, round, passes int) bool
	// Progress, if set, is called after each measurement, and counts each member once a round.
	Progress func(done, total int64)
}

// Run returns how many rounds were finished, and the error that stopped it, if any.
func (s Schedule[Member]) Run(ctx context.Context) (finished int, err error) {
	var done, total int64
	for _, group := range s.Groups {
		total += int64(len(group)) * int64(s.Rounds)
	}
	report := func(members int) {
		if s.Progress != nil {
			s.Progress(done+int64(members), total)
		}
	}
	for round := range s.Rounds {
		if s.Prepare != nil {
			if err := s.Prepare(ctx, round); err != nil {
				return round, err
			}
		}
		for _, group := range s.Groups {
			if err := s.runGroup(ctx, group, round, report); err != nil {
				return round, err
			}
			done += int64(len(group))
		}
	}
	return s.Rounds, nil
}

func (s Schedule[Member]) runGroup(ctx context.Context, group []Member, round int, report func(members int)) error {
	passes := 0
	for ; len(group) > 0 && s.due(group, round, passes); passes++ {
		for i, member := range s.order(group, round+passes) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := s.Measure(ctx, member, round); err != nil {
				return err
			}
			if passes == 0 {
				report(i + 1)
			}
		}
	}
	if passes == 0 {
		report(len(group))
	}
	return nil
}

func (s Schedule[Member]) due(group []Member, round, passes int) bool {
	if s.Due == nil {
		return passes == 0
	}
	return s.Due(group, round, passes)
}

func (s Schedule[Member]) order(group []Member, turn int) []Member {
	first := turn % len(group)
	order := slices.Concat(group[first:], group[:first])
	if s.Shuffle {
		rand.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	return order
}
