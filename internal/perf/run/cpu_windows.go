package run

import "os"

func cpuName() string { return os.Getenv("PROCESSOR_IDENTIFIER") }
