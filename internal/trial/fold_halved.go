package trial

import "slices"

// halvings returns folds that each halve the sheet exactly: so many on each axis, ending at the lines in last.
// The axes take turns, starting with firstAxis.
func halvings(firstAxis int, last point, folds [2]int) (creases []crease) {
	for i := range 2 * max(folds[0], folds[1]) {
		if axis := (firstAxis + i) % 2; i/2 < folds[axis] {
			creases = append(creases, crease{axis, (last[axis]+1)<<(folds[axis]-1-i/2) - 1})
		}
	}
	return creases
}

// scattered returns a sheet of n dots that the creases fold into a picture of at most that size.
// Some of them meet.
func scattered(g *foldGroup, n int, size point, creases []crease) sheet {
	s := sheet{unfold(g.rng, randomDots(g.rng, n, size), creases), creases}.withTwins(g.rng)
	s.dots = s.dots[len(s.dots)-n:]
	return s
}

// halvedSheets lie just within and just outside what a solver may assume of the puzzle's own sheets:
// that each fold halves exactly, that no dot is on a crease or off the sheet, and that everything is small.
func halvedSheets(g *foldGroup) {
	usualLast, usualFolds := point{40, 6}, [2]int{5, 7}
	for firstAxis := range 2 {
		creases := halvings(firstAxis, usualLast, usualFolds)
		for i, c := range creases {
			for _, off := range []int64{-1, 1} {
				s := scattered(g, 60, usualLast, slices.Clone(creases))
				s.creases[i].line += off
				g.add(s, "%c first, fold %d off by %d", "xy"[firstAxis], i, off)
			}
			places := []int64{c.line}
			if i < 2 {
				places = append(places, 0, 2*c.line, 2*c.line+1, 2*c.line+2) // around the edges
				places = append(places, 1<<15-1, 1<<15, 1<<16, 1<<16+c.line-1, largestNumber)
			}
			for _, v := range places {
				s := scattered(g, 60, usualLast, creases)
				s.dots[g.rng.IntN(len(s.dots))][c.axis] = v
				g.add(s, "%c first, a dot at %c=%d", "xy"[firstAxis], "xy"[c.axis], v)
			}
		}
		for _, folds := range [][2]int{
			{1, 2}, {2, 1}, {2, 2}, {0, 3}, {3, 0}, {7, 7}, {8, 8}, {8, 2}, {9, 2}, {2, 11}, {2, 12}, {6, 8}, {6, 9},
		} {
			for _, last := range []point{{3, 1}, {31, 7}, usualLast} {
				s := scattered(g, 60, last, halvings(firstAxis, last, folds))
				g.add(s, "%c first, %d folds down to %d", "xy"[firstAxis], folds, last)
			}
		}
	}
	for _, last := range []point{{0, 0}, {1, 1}, {6, 5}, {7, 7}, {62, 6}, {63, 6}, {64, 6}, {63, 15}, {63, 16}} {
		for _, margin := range []int64{0, 1} {
			size := point{max(last[0]+margin, 1), max(last[1]+margin, 1)}
			g.add(scattered(g, 300, size, halvings(0, last, [2]int{3, 4})), "%d cells within the folds %d", size, last)
		}
	}
	for _, dots := range []int{1, 15, 16, 17, 1008, 1009, 1024, 1025, 1750, 1900, 2032, 2048, 2049} {
		g.add(scattered(g, dots, usualLast, halvings(0, usualLast, usualFolds)), "%d dots", dots)
		g.add(scattered(g, dots, point{9, 5}, halvings(0, point{9, 5}, [2]int{3, 3})), "%d dots on short lines", dots)
	}
}

// halvingRuns have a run of exact halvings among other folds.
// Their dots lie anywhere: on its creases, past it, and overhanging.
func halvingRuns(g *foldGroup) {
	for i := range 120 {
		axis, length := i%2, pick(g.rng, 5, 6, 7, 8, 9, 20, 25, 32)
		var last point
		var folds [2]int
		last[axis], folds[axis] = g.rng.Int64N(min(50, int64(largestNumber+1)>>(length-1))), length
		run := halvings(axis, last, folds)
		top := run[0].line
		s := sheet{randomDots(g.rng, 40, point{7, 7}), []crease{{1 - axis, 3}}}
		for j := range s.dots {
			within, past := g.rng.Int64N(2*top+1), 2*top+g.rng.Int64N(9)
			s.dots[j][axis] = min(pick(g.rng, within, within, pick(g.rng, run...).line, past), largestNumber)
		}
		switch i / 2 % 4 {
		case 1: // The first fold of the sheet is the run's own.
			s.creases = nil
		case 2:
			s.creases = append(s.creases, crease{axis, top - g.rng.Int64N(3)})
		case 3:
			run = slices.Insert(run, 1+g.rng.IntN(length-1), crease{axis, pick(g.rng, run...).line})
		}
		s.creases = slices.Concat(s.creases, run, []crease{{axis, g.rng.Int64N(60)}})
		g.add(s, "sheet %d, halved %d times down to %d", i, length, last[axis])
	}
}
