package rounds

import (
	"runtime"

	"golang.org/x/perf/benchfmt"
)

// Machine returns the configuration lines that say where a schedule ran.
// goVersion is the release of Go that built what was measured.
func Machine(goVersion string) []benchfmt.Config {
	var config []benchfmt.Config
	for _, line := range [][2]string{{"goos", runtime.GOOS}, {"goarch", runtime.GOARCH}, {"cpu", cpuName()}, {"go", goVersion}} {
		if line[1] != "" {
			config = append(config, benchfmt.Config{Key: line[0], Value: []byte(line[1]), File: true})
		}
	}
	return config
}
