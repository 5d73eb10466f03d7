//go:build !linux && !darwin && !windows

package memory

import "math"

func available() int64 { return math.MaxInt64 }
