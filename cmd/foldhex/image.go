package main

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/draw/picture"
	"github.com/foldhex/foldhex/paper"
)

// imageFlags is the value of --image, and how to draw it.
type imageFlags struct {
	name     string
	format   picture.Format
	eachFold bool
}

func (f *imageFlags) Set(name string) (err error) {
	f.name = name
	f.format, err = picture.FormatOf(name)
	return err
}

func (f *imageFlags) String() string { return f.name }
func (f *imageFlags) Type() string   { return "file" }

// check refuses a wrong call before the input is read.
func (f *imageFlags) check(_ *cobra.Command, args []string) error {
	switch {
	case f.name == "" && f.eachFold:
		return usageErrorf("--each-fold needs --image")
	case f.name == "":
		return nil
	case len(args) == 0:
		args = []string{"-"}
	}
	catchSignals()
	return atomicfile.Check([]string{f.name}, args)
}

func addImageFlags(cmd *cobra.Command) *imageFlags {
	f := new(imageFlags)
	cmd.Flags().Var(f, "image", "also draw a picture, into a .png or .svg file")
	_ = cmd.MarkFlagFilename("image", "png", "svg") // It fails only for a flag that does not exist.
	cmd.PreRunE = f.check
	return f
}

func addFoldImageFlags(cmd *cobra.Command) *imageFlags {
	f := addImageFlags(cmd)
	cmd.Flags().BoolVar(&f.eachFold, "each-fold", false, "with --image, draw the sheet unfolded and after each fold")
	return f
}

func (f *imageFlags) solveFold(ctx context.Context, s foldhex.Solver, r io.Reader) (paper.Answer, error) {
	if f.name == "" {
		return s.FoldReader(ctx, r)
	}
	return solveAndDraw(ctx, s, r, f.name, s.FoldReader, func(s foldhex.Solver, r io.Reader, w io.Writer) error {
		sheet := picture.Sheet{EachFold: f.eachFold}
		defer sheet.Close()
		folds, err := s.ReadDots(ctx, r, sheet.Add)
		if err != nil {
			return err
		}
		return sheet.Write(ctx, w, f.format, folds)
	})
}

func (f *imageFlags) solveHex(ctx context.Context, s foldhex.Solver, r io.Reader) (hex.Answer, error) {
	if f.name == "" {
		return s.HexReader(ctx, r)
	}
	return solveAndDraw(ctx, s, r, f.name, s.HexReader, func(s foldhex.Solver, r io.Reader, w io.Writer) error {
		var walk picture.Walk
		if err := s.ReadMoves(ctx, r, walk.Add); err != nil {
			return err
		}
		return walk.Write(w, f.format)
	})
}

// solveAndDraw gives the input both to solve and to draw, and keeps the named
// picture only if both succeed.
func solveAndDraw[Answer any](ctx context.Context, s foldhex.Solver, input io.Reader, name string,
	solve func(context.Context, io.Reader) (Answer, error), draw func(foldhex.Solver, io.Reader, io.Writer) error,
) (answer Answer, err error) {
	out := new(bytes.Buffer) // A picture's size does not grow with the input.
	if again, ok := rereadable(input); ok {
		// A solver is faster on a file than on a stream, and keeps no dots.
		if answer, err = solve(ctx, input); err == nil {
			progress := func(done, _ int64) { s.Progress(done, again.Size()) }
			err = draw(foldhex.Solver{Progress: progress}, again, out)
		}
	} else {
		err = tee(input,
			func(r io.Reader) (err error) { answer, err = solve(ctx, r); return err },
			func(r io.Reader) error { return draw(foldhex.Solver{}, r, out) })
	}
	if err != nil {
		return answer, err
	}
	return answer, atomicfile.WriteBytes(name, out.Bytes())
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
