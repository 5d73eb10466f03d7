package picture

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"

	"github.com/foldhex/foldhex/paper"
)

const (
	spoolBatch = 1 << 16 // dots
	dotBytes   = 8
)

// A spool holds dots until the folds are known, which come last in an input.
// All but the latest batch wait in a temporary file.
type spool struct {
	latest  []paper.Dot
	file    *os.File
	batches int64  // in the file
	encoded []byte // one batch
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
	s.encoded = s.encoded[:0]
	for _, d := range s.latest {
		s.encoded = binary.LittleEndian.AppendUint64(s.encoded, uint64(uint32(d.X))|uint64(d.Y)<<32)
	}
	if _, err := s.file.Write(s.encoded); err != nil {
		return err
	}
	s.latest = s.latest[:0]
	s.batches++
	return nil
}

// replay passes all the dots to each, in batches that it may change.
func (s *spool) replay(ctx context.Context, each func([]paper.Dot)) error {
	var batch []paper.Dot
	for i := range s.batches {
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := s.file.ReadAt(s.encoded, i*spoolBatch*dotBytes); err != nil {
			return fmt.Errorf("reading the dots for the image: %w", err)
		}
		batch = batch[:0]
		for rest := s.encoded; len(rest) > 0; rest = rest[dotBytes:] {
			both := binary.LittleEndian.Uint64(rest)
			batch = append(batch, paper.Dot{X: int32(both), Y: int32(both >> 32)})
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
