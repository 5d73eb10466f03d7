// Package inputs generates puzzle inputs of any size, with their answers.
//
// A [FoldRecipe] describes an origami sheet and a [HexRecipe] a hex walk. The
// answers are known by construction: no solver is run, so they can judge a
// solver without sharing its mistakes. Memory use is bounded at any size.
//
// A recipe gives the same bytes on every platform and in every release. Share
// the recipe instead of the file.
package inputs

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// Version numbers the generators. Answer files record it beside the recipe.
// New shapes and options leave it alone: they never change the bytes of a recipe
// that was accepted before.
const Version = 1

const (
	// maxCount bounds dots and steps, far beyond any disk, so that no product
	// of a count overflows.
	maxCount = 100_000_000_000_000

	// maxInMemory bounds the text that a recipe's Bytes method will allocate.
	maxInMemory = min(4<<30, math.MaxInt)
)

// checkCount refuses a number of dots or steps outside 1..maxCount.
func checkCount(n int64, unit string) error {
	if n < 1 || n > maxCount {
		return fmt.Errorf("cannot make %d %s: ask for 1 to %d", n, unit, int64(maxCount))
	}
	return nil
}

// choose resolves a recipe's shape or order. The first choice is the default.
func choose(field, asked string, choices []string) (string, error) {
	if asked == "" {
		return choices[0], nil
	}
	if !slices.Contains(choices, asked) {
		return "", fmt.Errorf("unknown %s %q: choose one of %s", field, asked, strings.Join(choices, ", "))
	}
	return asked, nil
}

// collect gathers what write produces, at most size bytes, in one allocation.
func collect[A any](size int64, write func(context.Context, io.Writer) (A, error)) (_ []byte, answer A, err error) {
	if size > maxInMemory {
		return nil, answer, fmt.Errorf("the text may take %d bytes and Bytes holds at most %d: stream it with Write",
			size, int64(maxInMemory))
	}
	text := bytes.NewBuffer(make([]byte, 0, size))
	answer, err = write(context.Background(), text)
	return text.Bytes(), answer, err
}

// send writes one batch of text, unless ctx is done.
func send(ctx context.Context, w io.Writer, text []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	_, err := w.Write(text)
	return err
}
