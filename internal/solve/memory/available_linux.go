package memory

import (
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

const (
	unlimited = math.MaxInt64 / 2 // low enough to add to
	// arenaBytes is the step in which the runtime reserves address space for the heap.
	arenaBytes = 64 << 20
)

func available() int64 {
	root := os.DirFS("/")
	mapped, resident := idleHeap()
	status := readFile(root, "proc/self/status")
	threadData, threadSpace := threadsToCome(field(status, "Threads:", 0))
	return min(
		min(machineRoom(root), cgroupRoom(root))+resident,
		resourceLimit(syscall.RLIMIT_DATA)-field(status, "VmData:", 0)+mapped-threadData,
		resourceLimit(syscall.RLIMIT_AS)-field(status, "VmSize:", 0)+mapped-threadSpace-arenaBytes,
	)
}

// threadsToCome returns the data and the address space that threads not yet started will map.
// Go's own need next to none. With cgo, which importing package net is enough to link,
// the C library gives each a stack and a heap, and failing to is fatal.
func threadsToCome(running int64) (data, space int64) {
	const (
		spareThreads = 5 // for the runtime's monitor, signals, and system calls that block
		usualStack   = 8 << 20
		cHeap        = 64 << 20
	)
	if !withCgo {
		return 0, 0
	}
	threads := max(1, int64(runtime.GOMAXPROCS(0))+spareThreads-running)
	return threads * usualStack, threads * (usualStack + cHeap)
}

// machineRoom returns the kernel's estimate of what can be allocated without swapping.
func machineRoom(root fs.FS) int64 {
	return field(readFile(root, "proc/meminfo"), "MemAvailable:", unlimited)
}

// cgroupRoom returns the least room in the process's control group and the groups above it.
// Cached files do not count as used, since the kernel drops them when it has to.
func cgroupRoom(root fs.FS) int64 {
	room := int64(unlimited)
	for line := range strings.Lines(readFile(root, "proc/self/cgroup")) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(line, ":")
		mount, limitFile, used := "sys/fs/cgroup", "memory.max", "anon"
		if controllers == "memory" { // version 1
			mount, limitFile, used = "sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"
		} else if controllers != "" {
			continue
		}
		// A container sees its own group at the mount point, whatever the group's path says.
		for dir := path.Join(mount, path.Join("/", group)); strings.HasPrefix(dir, mount); dir = path.Dir(dir) {
			if limit, err := strconv.ParseInt(strings.TrimSpace(readFile(root, dir+"/"+limitFile)), 10, 64); err == nil {
				room = min(room, limit-field(readFile(root, dir+"/memory.stat"), used, 0))
			}
		}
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
			n, err := strconv.ParseInt(words[1], 10, 64)
			if err != nil {
				break
			}
			if words[len(words)-1] == "kB" {
				n <<= 10
			}
			return n
		}
	}
	return otherwise
}

// idleHeap returns the bytes that the runtime has mapped and will use again before it maps more,
// and the part of them that is still resident.
func idleHeap() (mapped, resident int64) {
	var stats runtime.MemStats // Linking runtime/metrics would slow every start.
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapIdle), int64(stats.HeapIdle - stats.HeapReleased)
}
