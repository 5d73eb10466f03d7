//go:build !darwin

package run

import (
	"os"
	"strings"
)

// cpuName is empty where the system does not tell.
func cpuName() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return os.Getenv("PROCESSOR_IDENTIFIER") // Windows sets this.
}
