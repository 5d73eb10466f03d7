package run

import (
	"fmt"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/foldhex/foldhex/internal/perf/command"
)

// A process is a running variant, seen through /proc. It may end at any moment,
// so whatever cannot be read or moved is passed over.
type process struct {
	pid atomic.Int64 // is zero before it starts and after it ends

	demand   demand
	observed time.Time
	threads  map[int]threadTimes
	backlog  time.Duration // is the work that half of the cores would still have to do
}

// threadTimes are the first two fields of a thread's schedstat file.
type threadTimes struct{ running, waiting time.Duration }

func (p *process) threadIDs() (ids []int) {
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", p.pid.Load()))
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

func (p *process) moveTo(cores *unix.CPUSet) {
	// The Go runtime counts its cores before it starts a second thread. Until then
	// the process must see them all, or NumCPU and GOMAXPROCS would change.
	if ids := p.threadIDs(); len(ids) > 1 {
		for _, id := range ids {
			_ = unix.SchedSetaffinity(id, cores)
		}
	}
}

// observe adds what the process has asked for since the last call to its demand.
func (p *process) observe() {
	pid, now := int(p.pid.Load()), time.Now()
	first := p.threads == nil
	if first {
		p.threads = map[int]threadTimes{}
	}
	var busy time.Duration
	for _, id := range p.threadIDs() {
		var total threadTimes
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%d/schedstat", pid, id))
		if _, err := fmt.Sscan(string(text), &total.running, &total.waiting); err != nil {
			continue
		}
		running, waiting := total.running-p.threads[id].running, total.waiting-p.threads[id].waiting
		p.threads[id] = total
		p.demand.running += running
		// On a busy machine, a thread that wakes for a moment waits far longer than it has work for.
		busy += running + min(waiting, 4*running)
	}
	p.demand.busy += busy
	if !first {
		// The kernel updates its counts only every few milliseconds, so a small backlog means nothing.
		const slack = 10 * time.Millisecond
		p.backlog = max(0, p.backlog+busy-now.Sub(p.observed)*time.Duration(coresPerHalf()))
		p.demand.excess += max(0, p.backlog-slack)
		p.backlog = min(p.backlog, slack)
	}
	p.observed = now
	if peak, err := command.PeakOf(pid); err == nil {
		p.demand.memory = peak
	}
}
