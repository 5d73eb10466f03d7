package picture

import (
	"context"
	"fmt"
	"os"
	"slices"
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
	err     error // the first failure to write it
}

// bytesOf returns the memory of some dots. Only this process reads the file, so byte order does not matter.
func bytesOf(dots []paper.Dot) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&dots[0])), len(dots)*int(unsafe.Sizeof(dots[0])))
}

// Add puts dots on the unfolded sheet. If it fails, [Sheet.Write] says why.
func (s *spool) Add(dots []paper.Dot) {
	if s.latest = append(s.latest, dots...); len(s.latest) <= spoolBatch {
		return
	}
	if s.file == nil && s.err == nil {
		if s.file, s.err = os.CreateTemp("", "foldhex-dots-"); s.err == nil {
			// Unlinking it now leaves nothing behind after a crash. Windows refuses, so Close tries again.
			_ = os.Remove(s.file.Name())
		}
	}
	full := (len(s.latest) - 1) / spoolBatch
	if s.err == nil {
		_, s.err = s.file.Write(bytesOf(s.latest[:full*spoolBatch]))
	}
	s.latest, s.batches = slices.Delete(s.latest, 0, full*spoolBatch), s.batches+int64(full)
}

// replay passes all the dots to each, in batches that it may change.
func (s *spool) replay(ctx context.Context, each func([]paper.Dot)) error {
	if s.err != nil {
		return fmt.Errorf("keeping the dots for the image: %w", s.err)
	}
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

// Close removes the temporary file.
func (s *spool) Close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
