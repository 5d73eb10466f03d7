package auto

import (
	"github.com/foldhex/foldhex/internal/solve/memory"
	"github.com/foldhex/foldhex/internal/solve/scan"
)

const (
	// maxBytesPerDot is the most that both sets together take.
	maxBytesPerDot = 20
	// sureRoom is what the lowest limit leaves in any case. A run that needs no more does not look its limit up.
	sureRoom = 48 << 20
	// minRoom is the least that a large input is solved in. With less, the passes would not end.
	minRoom = 8 << 20
	// workBytes is the most that threads, queues and copies of grids take, however large the input.
	workBytes = 46 << 20
	// tableBytes is what a thread takes to count keys.
	tableBytes = 8 * cachedSlots
	// dotsPerThread is the least work that pays for starting a thread.
	dotsPerThread = 32 << 10
	// strayKeys is how many keys a set expects when it has a grid or the canvas for its dots.
	strayKeys = 256 << 10
)

// room returns the bytes that a run may use, given the most that it could need.
// An eighth of the limit is left for the slabs that are allocated ahead of their use.
func (s *solver) room(need int64) int64 {
	switch {
	case s.options.room > 0:
		return s.options.room
	case need <= memory.Small, need <= sureRoom && !memory.Scarce():
		return sureRoom
	}
	return max(s.budget.Limit()/8*7-memory.Reserve, minRoom)
}

// threadBytes returns what a thread takes in any case: a chunk of text, a worker, and its canvas.
func (s *solver) threadBytes() int64 { return 2*scan.ChunkSize + 64<<10 + s.canvas.Area() }

// usefulThreads returns how many threads to use on so many dots, within so many bytes.
func (s *solver) usefulThreads(dots, room int64) int {
	if dots < 2*dotsPerThread {
		return 1
	}
	// Each thread needs blocks and a table, so allow 12, plus one per 512Ki dots.
	affordable := min(12+dots>>19, workBytes/2/s.threadBytes(), max(room/4/(s.threadBytes()+tableBytes), 1))
	if s.options.room > 0 {
		affordable = scan.MaxThreads
	}
	return int(min(int64(scan.Threads(s.options.Threads)), dots/dotsPerThread, affordable))
}

// planMemory chooses the threads, and divides the room that the grids leave between their queues and the keys.
func (s *solver) planMemory(dots, room int64) {
	s.threads = s.usefulThreads(dots, room)
	for i := range s.threads {
		s.worker(i)
	}
	first, last := &s.afterFirst, &s.afterLast
	threads, grids := int64(s.threads), 8*int64(first.words()+last.words())
	room = max(room-grids-threads*(s.threadBytes()+tableBytes), room/4)
	if grids > 0 {
		spare := min(workBytes-threads*s.threadBytes(), room/2)
		for _, set := range [...]*set{first, last} {
			room -= s.planGrid(set, dots, spare*8*int64(set.words())/grids, s.options.MaxGrid-grids)
		}
	}

	// A set that is all keys gets seven shares of the rest, and one that expects few gets one.
	allKeys := [...]bool{first.box.Area() == 0, last.box.Area()+s.canvas.Area() == 0 && s.finalSet == last}
	share := room / int64(2+6*oneIf(allKeys[0])+6*oneIf(allKeys[1]))
	for i, set := range [...]*set{first, last} {
		if allKeys[i] {
			set.keys.plan(&s.slabs, dots, 7*share, s.threads)
		} else {
			set.keys.plan(&s.slabs, min(dots, strayKeys), share, s.threads)
			set.keys.compactAt = min(set.keys.limit, strayKeys/threads)
		}
	}
}

// planGrid gives each thread a copy of a small grid, or all of them one with queues.
// It returns how much of spare that takes; copies also count against the limit on grids.
func (s *solver) planGrid(set *set, dots, spare, spareGrid int64) (bytes int64) {
	size := 8 * int64(set.words())
	if copies := size * int64(s.threads-1); size == 0 || size <= maxOwnGrid && copies <= min(spare, spareGrid/2) {
		return copies
	}
	bytes = min(spare, max(size/2, maxOwnGrid), 4*dots)
	set.shared = newSharedGrid(&s.slabs, set.words(), s.threads, bytes)
	return bytes
}
