package run

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"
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
	for i, half := range splitCores(cpus, topology) {
		for _, cpu := range half {
			sets[i].Set(cpu)
		}
	}
	return sets
})

func topology(cpu int) (socket, core string) {
	read := func(name string) string {
		value, _ := os.ReadFile(fmt.Sprintf("/sys/devices/system/cpu/cpu%d/topology/%s", cpu, name))
		return string(value) // If the system does not tell, all CPUs count as one core.
	}
	return read("physical_package_id"), read("thread_siblings_list")
}

// splitCores deals the physical cores of one socket into two halves. The threads of a
// core slow each other down, so they stay together. A process that moved between
// sockets would leave its memory behind.
func splitCores(cpus []int, topology func(cpu int) (socket, core string)) (halves [2][]int) {
	var cores []string
	threads := map[string][]int{}
	firstSocket, _ := topology(cpus[0])
	for _, cpu := range cpus {
		if socket, core := topology(cpu); socket == firstSocket {
			if threads[core] == nil {
				cores = append(cores, core)
			}
			threads[core] = append(threads[core], cpu)
		}
	}
	for pair := range slices.Chunk(cores[:len(cores)&^1], 2) {
		n := min(len(threads[pair[0]]), len(threads[pair[1]]))
		halves[0], halves[1] = append(halves[0], threads[pair[0]][:n]...), append(halves[1], threads[pair[1]][:n]...)
	}
	return halves
}

// coresPerHalf also heeds a control group's quota, which the runtime has put into GOMAXPROCS.
func coresPerHalf() int {
	sets := halves()
	return min(sets[0].Count(), max(1, runtime.GOMAXPROCS(0)/2))
}

func canShareCores() bool { return coresPerHalf() > 0 }

// runWatched calls take for every outcome at once, and records the demand of the process
// that each starts. Two processes get half of the cores each, and keep swapping them.
func runWatched(outcomes []outcome, take func(i int, started func(pid int)) error) error {
	processes := make([]process, len(outcomes))
	var runs errgroup.Group
	for i := range processes {
		runs.Go(func() error {
			defer processes[i].pid.Store(0)
			return take(i, func(pid int) { processes[i].pid.Store(int64(pid)) })
		})
	}
	finished := make(chan error)
	go func() { finished <- runs.Wait() }()

	ticker := time.NewTicker(swapInterval)
	defer ticker.Stop()
	for swaps := 0; ; swaps++ {
		select {
		case <-ticker.C:
		case err := <-finished:
			for i := range outcomes {
				outcomes[i].demand = processes[i].demand
			}
			return err
		}
		sets := halves()
		for i := range processes {
			// Each process is in turn the first to move, and briefly shares a core with the other.
			which := (i + swaps/2) % len(processes)
			if len(processes) > 1 {
				processes[which].moveTo(&sets[(which+swaps)%2])
			}
		}
		if swaps%5 == 0 {
			for i := range processes {
				processes[i].observe()
			}
		}
	}
}
