package command

import "time"

const (
	tick = 50 * time.Millisecond

	// A tick that comes this late shows that the whole program was stopped.
	suspension = time.Second
)

// A watchdog counts ticks, and not the time on the clock. A plain timer would
// expire as soon as a suspended program is resumed.
type watchdog struct {
	stopping, stopped  chan struct{}
	expired, suspended bool
}

// startWatchdog calls expire once the timeout has passed with no progress. The
// timeout may be zero, and progressed may be nil.
func startWatchdog(timeout time.Duration, progressed func() bool, expire func()) *watchdog {
	w := &watchdog{stopping: make(chan struct{}), stopped: make(chan struct{})}
	last := time.Now().Round(0) // The monotonic clock stands still while a laptop sleeps.
	go func() {
		defer close(w.stopped)
		ticker := time.NewTicker(tick)
		defer ticker.Stop()
		for left, running := timeout, true; running; {
			select {
			case <-ticker.C:
			case <-w.stopping:
				running = false
			}
			now := time.Now().Round(0)
			if gap := now.Sub(last); gap > suspension {
				w.suspended = true
			} else {
				left -= gap
			}
			last = now
			if progressed != nil && progressed() {
				left = timeout
			}
			if running && timeout > 0 && left <= 0 {
				w.expired = true
				expire()
			}
		}
	}()
	return w
}

func (w *watchdog) stop() (expired, suspended bool) {
	close(w.stopping)
	<-w.stopped
	return w.expired, w.suspended
}
