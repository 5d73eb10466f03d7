//go:build !unix

package atomicfile

import (
	"errors"
	"os"
)

// Only Unix gives descriptors names in the file system.
func descriptorNamed(_, _ string) int { return -1 }

func duplicate(int, string) (*os.File, error) { return nil, errors.ErrUnsupported }
