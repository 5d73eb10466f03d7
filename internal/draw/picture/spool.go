package picture

import (
	"context"
	"fmt"
	"os"
	"unsafe"

	"github.com/foldhex/foldhex/paper"
)

const spoolBatch = 1 << 16 // dots

// A spool holds dots until the folds are known, which come last in an input.
// All but the latest batch wait in a temporary file.
type spool struct {
	latest  []paper.Dot
	file    *os.File
	batches int64 // in the file
}

// bytesOf returns the memory of some dots. Only this process reads the file, so byte order does not matter.
func bytesOf(dots []paper.Dot) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&dots[0])), len(dots)*int(unsafe.Sizeof(dots[0])))
}

func (s *spool) add(dots []paper.Dot) error {
	for _, d := range dots {
		if len(s.latest) == spoolBatch {
			if err := s.spill(); err != nil {
				return fmt.Errorf("keeping the dots for the image: %w", err)
			}
		}
		s.latest = append(s.latest, d)
	}
	return nil
}

func (s *spool) spill() (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "foldhex-dots-"); err != nil {
			return err
		}
		// Unlinking it now leaves nothing behind after a crash. Windows refuses, so close tries again.
		_ = os.Remove(s.file.Name())
	}
	_, err = s.file.Write(bytesOf(s.latest))
	s.latest = s.latest[:0]
	s.batches++
	return err
}

// replay passes all the dots to each, in batches that it may change.
func (s *spool) replay(ctx context.Context, each func([]paper.Dot)) error {
	batch := make([]paper.Dot, spoolBatch)
	memory := bytesOf(batch)
	for i := int64(0); i < s.batches && ctx.Err() == nil; i++ {
		if _, err := s.file.ReadAt(memory, i*int64(len(memory))); err != nil {
			return fmt.Errorf("reading the dots for the image: %w", err)
		}
		each(batch)
	}
	each(append(batch[:0], s.latest...))
	return ctx.Err()
}

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
