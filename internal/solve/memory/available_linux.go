package memory

import (
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// unlimited stands for no limit. It is low enough that adding to it cannot overflow.
const unlimited = math.MaxInt64 / 2

func available() int64 {
	root := os.DirFS("/")
	var heap runtime.MemStats // Linking runtime/metrics would slow every start.
	runtime.ReadMemStats(&heap)
	// The runtime uses its idle heap again before it maps more. A part of that is still resident.
	mapped, resident := int64(heap.HeapIdle), int64(heap.HeapIdle-heap.HeapReleased)
	status := readFile(root, "proc/self/status")
	threadData, threadSpace := threadsToCome(field(status, "Threads:", 0))
	return min(
		min(machineRoom(root), cgroupRoom(root))+resident,
		resourceLimit(syscall.RLIMIT_DATA)-field(status, "VmData:", 0)-threadData+mapped,
		heapWithin(resourceLimit(syscall.RLIMIT_AS)-field(status, "VmSize:", 0)-threadSpace)+mapped,
	)
}

// heapWithin returns how much can be allocated, in any way, within so much free address space.
//
// The runtime reserves whole arenas. An allocation that does not fit the rest of the current one
// gets arenas for its full size, so each of a solver's few large ones may leave most of an arena unused.
func heapWithin(space int64) int64 {
	const (
		arenaBytes       = 64 << 20
		largeAllocations = 3
		// The runtime keeps its records of the heap outside the arenas.
		recordBytes, recordBytesPerArena = 4 << 20, 1 << 20
	)
	arenas := max(0, space-recordBytes) / (arenaBytes + recordBytesPerArena)
	return max(arenas-largeAllocations, (arenas+1)/2) * arenaBytes
}

// machineRoom returns the kernel's estimate of what can be allocated without swapping.
func machineRoom(root fs.FS) int64 {
	return field(readFile(root, "proc/meminfo"), "MemAvailable:", unlimited)
}

// cgroupFiles names the files and the statistics of one version of control groups.
type cgroupFiles struct {
	limits []string
	usage  string
	// cache lists the parts of the usage that the kernel drops when it needs room.
	// Files in tmpfs and shared memory are not among them, although they count as "file".
	cache []string
}

var (
	cgroupV1 = cgroupFiles{[]string{"memory.limit_in_bytes"}, "memory.usage_in_bytes",
		[]string{"total_active_file", "total_inactive_file"}}
	// A group that passes memory.high is not killed, but it is slowed to a crawl.
	cgroupV2 = cgroupFiles{[]string{"memory.max", "memory.high"}, "memory.current",
		[]string{"active_file", "inactive_file", "slab_reclaimable"}}
)

// cgroupRoom returns the least room in the process's control group and the groups above it.
func cgroupRoom(root fs.FS) int64 {
	const mounts = "sys/fs/cgroup"
	room := int64(unlimited)
	for line := range strings.Lines(readFile(root, "proc/self/cgroup")) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(line, ":")
		if controllers == "" {
			room = min(room, cgroupV2.room(root, mounts, group))
		} else if slices.Contains(strings.Split(controllers, ","), "memory") {
			// Controllers that share a hierarchy are mounted under their joint name, or under each one's.
			room = min(room, cgroupV1.room(root, mounts+"/"+controllers, group))
			room = min(room, cgroupV1.room(root, mounts+"/memory", group))
		}
	}
	return room
}

// room visits the group and every folder above it up to the mount point,
// where a container sees its own group whatever the group's path says.
func (f cgroupFiles) room(root fs.FS, mount, group string) int64 {
	room := int64(unlimited)
	for dir := path.Join(mount, path.Join("/", group)); strings.HasPrefix(dir, mount); dir = path.Dir(dir) {
		limit := int64(unlimited)
		for _, name := range f.limits {
			limit = min(limit, number(readFile(root, dir+"/"+name), unlimited))
		}
		if limit == unlimited {
			continue
		}
		used, stats := number(readFile(root, dir+"/"+f.usage), 0), readFile(root, dir+"/memory.stat")
		for _, name := range f.cache {
			used -= field(stats, name, 0)
		}
		room = min(room, limit-max(used, 0))
	}
	return room
}

func resourceLimit(resource int) int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) != nil {
		return unlimited
	}
	return int64(min(limit.Cur, unlimited))
}

// readFile returns nothing for a file that cannot be read: what it would tell sets no limit.
func readFile(root fs.FS, name string) string {
	text, _ := fs.ReadFile(root, name)
	return string(text)
}

// field returns the bytes on a line such as "anon 4096" or "VmData: 4 kB".
func field(text, name string, otherwise int64) int64 {
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) >= 2 && words[0] == name {
			return number(strings.Join(words[1:], ""), otherwise)
		}
	}
	return otherwise
}

// number returns the bytes that text gives, or otherwise if it is no number, such as "max" or a missing file.
func number(text string, otherwise int64) int64 {
	digits, isKiB := strings.CutSuffix(strings.TrimSpace(text), "kB")
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return otherwise
	}
	if isKiB {
		n <<= 10
	}
	return n
}
