package main

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/atomicfile"
)

// solveAndDraw gives the input both to solve and to draw, and keeps the picture only if both succeed.
func (o *solveOptions[Answer]) solveAndDraw(ctx context.Context, input io.Reader) (answer Answer, err error) {
	solve := func(r io.Reader) (err error) {
		answer, err = o.solve(o.solver, ctx, r)
		return err
	}
	out := new(bytes.Buffer) // A picture's size does not grow with the input.
	if again, ok := rereadable(input); ok {
		// A solver is faster on a file than on a stream, and keeps no dots.
		if err = solve(input); err == nil {
			progress := func(done, _ int64) { o.solver.Progress(done, again.Size()) }
			err = o.draw(foldhex.Solver{Progress: progress}, again, out)
		}
	} else {
		err = tee(input, solve, func(r io.Reader) error { return o.draw(foldhex.Solver{}, r, out) })
	}
	if err != nil {
		return answer, err
	}
	return answer, atomicfile.WriteBytes(o.image, out.Bytes())
}

// rereadable returns a second reader of what is left in r, if r is a regular file.
func rereadable(r io.Reader) (*io.SectionReader, bool) {
	file, ok := r.(*os.File)
	if !ok {
		return nil, false
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	start, err := file.Seek(0, io.SeekCurrent)
	return io.NewSectionReader(file, start, info.Size()-start), err == nil && start < info.Size()
}

// tee lets two functions read one stream. The first sets the pace, and its error wins.
func tee(stream io.Reader, first, second func(io.Reader) error) error {
	r, w := io.Pipe()
	secondErr := make(chan error, 1)
	go func() {
		secondErr <- second(r)
		_, _ = io.Copy(io.Discard, r) // Draining the pipe lets first go on.
	}()
	err := first(io.TeeReader(stream, w))
	w.CloseWithError(err)
	return cmp.Or(err, <-secondErr)
}
