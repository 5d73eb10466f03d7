package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/atomicfile"
)

// A genRecipe is an inputs.FoldRecipe or an inputs.HexRecipe.
type genRecipe[Answer any] interface {
	Validate() error
	Write(context.Context, io.Writer) (Answer, error)
}

// generate writes a recipe's input and answers to the place that output names.
func generate[Answer any](cmd *cobra.Command, recipe genRecipe[Answer], output string, count tally) error {
	if err := recipe.Validate(); err != nil {
		return usageError{err}
	}
	return withGenOutput(cmd, output, func(text, answers io.Writer) error {
		count.w, count.bar = text, newProgress(cmd.ErrOrStderr(), "writing", "million "+count.unit)
		if isTerminal(text) {
			count.bar.finish() // It would be drawn in among the text.
		}
		answer, err := untilInterrupted(cmd.Context(), count.bar, func() (Answer, error) {
			return recipe.Write(cmd.Context(), &count)
		})
		count.bar.finish()
		if err != nil {
			return err
		}
		return writeAnswerFile(answers, answer, recipe)
	})
}

// withGenOutput gives write its two streams. Files take their names only when
// both are complete.
func withGenOutput(cmd *cobra.Command, output string, write func(text, answers io.Writer) error) error {
	if output == "" || output == "-" {
		return write(cmd.OutOrStdout(), cmd.ErrOrStderr())
	}
	if info, err := os.Stat(output); err == nil && !info.Mode().IsRegular() {
		// No answer file belongs beside a device or a pipe.
		return atomicfile.Write(output, func(text io.Writer) error { return write(text, cmd.ErrOrStderr()) })
	}
	stem := strings.TrimSuffix(output, filepath.Ext(output))
	if strings.EqualFold(output, stem+".json") {
		return usageErrorf("the answers would overwrite %s: name the input %s.txt", output, stem)
	}
	text, err := atomicfile.Create(output)
	if err != nil {
		return err
	}
	defer text.Discard()
	return atomicfile.Write(stem+".json", func(answers io.Writer) error {
		if err := write(text, answers); err != nil {
			return err
		}
		return text.Commit()
	})
}

// writeAnswerFile writes the object that --json prints, with two more keys
// that say how to make the input again.
func writeAnswerFile(w io.Writer, answer, recipe any) error {
	answerJSON, err := json.Marshal(answer)
	if err != nil {
		return err
	}
	recipeJSON, err := json.Marshal(recipe)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, `%s,"recipe":%s,"generator":%d}`+"\n", bytes.TrimSuffix(answerJSON, []byte("}")), recipeJSON, inputs.Version)
	return err
}

// A tally passes text on, and shows how many dots or steps have gone by.
type tally struct {
	total      int64
	unit       string
	terminator byte // what follows each dot or step

	w    io.Writer
	bar  *progress
	done int64
}

func (t *tally) Write(p []byte) (int, error) {
	t.done += int64(bytes.Count(p, []byte{t.terminator}))
	const million = 1e6 // the bar prints its rate in full
	t.bar.set(min(t.done, t.total)/million, (t.total+million-1)/million)
	return t.w.Write(p)
}
