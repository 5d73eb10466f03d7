package main

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/foldhex/foldhex/internal/atomicfile"
)

// solveWithImage keeps the picture only if both solving and drawing succeed.
func (o *solveOptions[Answer]) solveWithImage(input io.Reader) (Answer, error) {
	var image bytes.Buffer // A picture's size does not grow with the input.
	answer, err := o.solveAndDraw(input, &image)
	if err != nil {
		return answer, err
	}
	return answer, atomicfile.WriteBytes(o.image, image.Bytes())
}

// A recording is an input that can be read again.
type recording struct {
	first io.Reader // Once it has ended, text holds the same bytes from start on.
	text  io.ReadSeeker
	start int64
	close func()
}

const maxRecordedInMemory = 1 << 20 // bytes

// record copies the input, unless it is a regular file: a small one to memory, and others to a temporary file.
func record(input io.Reader) (recording, error) {
	if file, ok := input.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			start, err := file.Seek(0, io.SeekCurrent)
			return recording{file, file, start, func() {}}, err
		}
	}
	head, err := io.ReadAll(io.LimitReader(input, maxRecordedInMemory))
	if err != nil || len(head) < maxRecordedInMemory {
		return recording{bytes.NewReader(head), bytes.NewReader(head), 0, func() {}}, err
	}
	spool, err := os.CreateTemp("", "foldhex-input-")
	if err != nil {
		return recording{}, fmt.Errorf("keeping the input for the image: %w", err)
	}
	// Unlinking it now leaves nothing behind after a crash. Windows refuses, so close tries again.
	_ = os.Remove(spool.Name())
	return recording{io.TeeReader(io.MultiReader(bytes.NewReader(head), input), spool), spool, 0, func() {
		_ = spool.Close()
		_ = os.Remove(spool.Name())
	}}, nil
}
