package memory

import (
	"os"
	"runtime"
	"syscall"
	"testing"
	"testing/fstest"
)

func files(namesAndTexts ...string) fstest.MapFS {
	root := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		root[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return root
}

func TestCgroupRoom(t *testing.T) {
	const groups = "proc/self/cgroup"
	for name, c := range map[string]struct {
		root fstest.MapFS
		want int64
	}{
		"no files": {files(), unlimited},
		"no limit": {files(groups, "0::/\n",
			"sys/fs/cgroup/memory.max", "max\n"), unlimited},
		"cached files are room": {files(groups, "0::/a\n",
			"sys/fs/cgroup/a/memory.max", "1000\n",
			"sys/fs/cgroup/a/memory.current", "900\n",
			"sys/fs/cgroup/a/memory.stat",
			"anon 100\nfile 750\nactive_file 500\ninactive_file 250\nslab_reclaimable 50\n"), 900},
		"tmpfs is not room": {files(groups, "0::/a\n",
			"sys/fs/cgroup/a/memory.max", "1000\n",
			"sys/fs/cgroup/a/memory.current", "900\n",
			"sys/fs/cgroup/a/memory.stat", "anon 100\nfile 800\nshmem 600\nactive_file 0\ninactive_file 200\n"), 300},
		"memory.high": {files(groups, "0::/a\n",
			"sys/fs/cgroup/a/memory.max", "max\n",
			"sys/fs/cgroup/a/memory.high", "400\n",
			"sys/fs/cgroup/a/memory.current", "30\n"), 370},
		"a parent's limit": {files(groups, "0::/a/b\n",
			"sys/fs/cgroup/a/b/memory.max", "1000\n",
			"sys/fs/cgroup/a/memory.max", "500\n"), 500},
		"version 1 in a container, with tmpfs": {files(groups, "5:cpu,cpuacct:/x\n4:memory:/docker/abc\n0::/\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes", "700\n",
			"sys/fs/cgroup/memory/memory.usage_in_bytes", "350\n",
			"sys/fs/cgroup/memory/memory.stat",
			"total_cache 300\ntotal_rss 50\ntotal_shmem 200\ntotal_inactive_file 100\n"), 450},
		"version 1 under a joint name": {files(groups, "4:cpu,memory:/a\n",
			"sys/fs/cgroup/cpu,memory/a/memory.limit_in_bytes", "700\n"), 700},
		"version 1 under its own name": {files(groups, "4:memory,pids:/a\n",
			"sys/fs/cgroup/memory/a/memory.limit_in_bytes", "700\n"), 700},
		"version 1 without a limit": {files(groups, "4:memory:/\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"), unlimited},
	} {
		if got := cgroupRoom(c.root); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestMachineRoom(t *testing.T) {
	if got := machineRoom(files("proc/meminfo", "MemTotal:  9 kB\nMemAvailable:     3 kB\n")); got != 3072 {
		t.Errorf("got %d, want 3072", got)
	}
}

func TestDataLimitLowersABudget(t *testing.T) {
	const room = 300 << 20
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2)) // Room is set aside for each thread.
	var old syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_DATA, &old); err != nil {
		t.Fatal(err)
	}
	mapped := field(readFile(os.DirFS("/"), "proc/self/status"), "VmData:", 0)
	lowered := syscall.Rlimit{Cur: uint64(mapped + room), Max: old.Max}
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &lowered); err != nil {
		t.Skip(err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_DATA, &old) }()
	var set syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_DATA, &set); err != nil || set == old {
		t.Skip("the limit was accepted but not set, as QEMU does")
	}

	for _, b := range []Budget{{}, {Max: 1 << 40}} {
		if !b.Fits(room/2) || b.Fits(room) {
			t.Errorf("with Max %d the limit is %d, want about %d", b.Max, b.Limit(), room)
		}
	}
	if b := (Budget{Max: MinLimit}); b.Limit() != MinLimit {
		t.Errorf("the limit is %d, want %d", b.Limit(), MinLimit)
	}
}
