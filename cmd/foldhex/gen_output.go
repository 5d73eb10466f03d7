package main

import (
	"bytes"
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/corpus"
	"github.com/foldhex/foldhex/internal/solve/scan"
)

// A genRecipe is an inputs.FoldRecipe or an inputs.HexRecipe.
type genRecipe[Answer any] interface {
	Validate() error
	Write(context.Context, io.Writer) (Answer, error)
}

// generate writes a recipe's input and answers to the place that output names.
func generate[Answer any](cmd *cobra.Command, recipe genRecipe[Answer], output string, count tally) error {
	if !cmd.Flags().Changed(count.unit) {
		return usageErrorf("say how many %[1]s, as in --%[1]s 1e6", count.unit)
	}
	if err := recipe.Validate(); err != nil {
		return usageError{err}
	}
	write := func(text io.Writer) (corpus.AnswerFile, error) {
		count.w, count.bar = text, newProgress(cmd.ErrOrStderr(), "writing", count.unit)
		defer count.bar.finish()
		if file, ok := text.(interface{ Fd() uintptr }); ok {
			scan.WidenPipe(file.Fd())
		}
		if isTerminal(text) {
			count.bar.finish() // It would be drawn in among the text.
		} else if isTerminal(cmd.ErrOrStderr()) {
			text = &count // Counting takes time, so it is done only for a bar that is shown.
		}
		answer, err := untilInterrupted(cmd.Context(), count.bar, func() (Answer, error) {
			return recipe.Write(cmd.Context(), text)
		})
		return corpus.Generated(answer, recipe), err
	}
	writeAndPrintAnswers := func(text io.Writer) error {
		answers, err := write(text)
		if err == nil {
			_, err = cmd.ErrOrStderr().Write(answers)
		}
		return err
	}
	switch {
	case output == "" || output == "-":
		return writeAndPrintAnswers(cmd.OutOrStdout())
	case atomicfile.InPlace(output): // No answer file belongs beside a device or a pipe.
		// Opening a named pipe waits for a reader, and no context ends that.
		_, err := untilInterrupted(cmd.Context(), new(progress), func() (struct{}, error) {
			return struct{}{}, atomicfile.Write(output, writeAndPrintAnswers)
		})
		return err
	}
	return corpus.Write(output, false, write)
}

// A tally passes text on, and shows how many dots or steps have gone by.
type tally struct {
	total      int64
	unit       string // also the name of the flag that gives the total
	terminator byte   // what follows each dot or step

	w    io.Writer
	bar  *progress
	done int64
}

func (t *tally) Write(p []byte) (int, error) {
	t.done += int64(bytes.Count(p, []byte{t.terminator}))
	t.bar.set(min(t.done, t.total), t.total)
	return t.w.Write(p)
}
