package run

import (
	"fmt"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// swapInterval is short beside the drift of a core's speed, and long beside the refilling of its caches.
const swapInterval = 10 * time.Millisecond

// halves returns two equal sets of the cores that this process may use. They are
// empty if there are not two physical cores.
var halves = sync.OnceValue(func() (sets [2]unix.CPUSet) {
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return sets
	}
	var cpus []int
	for cpu := 0; len(cpus) < allowed.Count(); cpu++ {
		if allowed.IsSet(cpu) {
			cpus = append(cpus, cpu)
		}
	}
	return splitCores(cpus, coreOf)
})

// A core is a physical core. The fast and the slow cores of a hybrid processor
// are of two kinds, which differ in their capacity or in their cache.
type core struct{ kind, threads string }

func coreOf(cpu int) core {
	read := func(name string) string {
		value, _ := os.ReadFile(fmt.Sprintf("/sys/devices/system/cpu/cpu%d/%s", cpu, name))
		return string(value) // If the system does not tell, all CPUs count as one core.
	}
	kind := read("topology/physical_package_id") + read("cpu_capacity") + read("cache/index2/size")
	return core{kind, read("topology/thread_siblings_list")}
}

// splitCores deals the physical cores of one kind and socket into two halves. The threads
// of a core slow each other down, so they stay together. A process that moved between
// sockets would leave its memory behind.
func splitCores(cpus []int, coreOf func(cpu int) core) (halves [2]unix.CPUSet) {
	alike := lists.Partition(cpus, func(cpu int) string { return coreOf(cpu).kind })[0]
	cores := lists.Partition(alike, coreOf)
	for ; len(cores) >= 2; cores = cores[2:] {
		for thread := range min(len(cores[0]), len(cores[1])) {
			halves[0].Set(cores[0][thread])
			halves[1].Set(cores[1][thread])
		}
	}
	return halves
}

// CanShareCores reports whether two processes can run side by side on this machine.
func CanShareCores() bool { return halves()[0] != unix.CPUSet{} }

// swapping calls take twice at once. The two processes that it starts get half of the
// cores each, and keep swapping them.
func swapping(take func(i int, started func(pid int)) error) error {
	var pids [2]atomic.Int64 // Each is zero before its process starts, and after it ends.
	var runs errgroup.Group
	for i := range pids {
		runs.Go(func() error {
			defer pids[i].Store(0)
			return take(i, func(pid int) { pids[i].Store(int64(pid)) })
		})
	}
	finished := make(chan error)
	go func() { finished <- runs.Wait() }()

	sets, ticker := halves(), time.NewTicker(swapInterval)
	defer ticker.Stop()
	for swaps := 0; ; swaps++ {
		select {
		case <-ticker.C:
		case err := <-finished:
			return err
		}
		for i := range pids {
			// Each process is in turn the first to move, and briefly shares a core with the other.
			which := (i + swaps/2) % 2
			move(pids[which].Load(), &sets[(which+swaps)%2])
		}
	}
}

// move holds a process to some cores. It may end at any moment, so errors are passed over.
func move(pid int64, cores *unix.CPUSet) {
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	// The Go runtime counts its cores before it starts a second thread. Until then
	// the process must see them all, or NumCPU and GOMAXPROCS would change.
	if len(threads) < 2 {
		return
	}
	for _, thread := range threads {
		if id, err := strconv.Atoi(thread.Name()); err == nil {
			_ = unix.SchedSetaffinity(id, cores)
		}
	}
}
