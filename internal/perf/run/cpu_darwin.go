package run

import "syscall"

func cpuName() string {
	name, _ := syscall.Sysctl("machdep.cpu.brand_string") // empty if unknown
	return name
}
