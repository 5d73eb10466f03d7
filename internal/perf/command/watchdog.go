package command

import "time"

// watch waits until the program has ended. It calls expire once the timeout has passed with no progress.
// It counts ticks, and not the time on the clock: a plain timer would expire as soon as a suspended
// caller is resumed.
func (c Command) watch(ended <-chan struct{}, expire func()) (expired, suspended bool) {
	const (
		tick       = 50 * time.Millisecond
		suspension = time.Second // A tick that comes this late shows that the whole program was stopped.
	)
	last := time.Now().Round(0) // The monotonic clock stands still while a laptop sleeps.
	ticks, left := time.Tick(tick), c.Timeout
	for running := true; running; {
		select {
		case <-ticks:
		case <-ended:
			running = false
		}
		now := time.Now().Round(0)
		if gap := now.Sub(last); gap > suspension {
			suspended = true
		} else {
			left -= gap
		}
		last = now
		if c.Progressed != nil && c.Progressed() {
			left = c.Timeout
		}
		if running && c.Timeout > 0 && left <= 0 {
			expired = true
			expire()
		}
	}
	return expired, suspended
}
