// Package inputs generates puzzle inputs of any size, with their answers.
//
// A [FoldRecipe] describes an origami sheet and a [HexRecipe] a hex walk. The
// answers are known by construction: no solver is run and no dot or move is
// kept, so memory use does not grow with the size, and the answers can judge a
// solver without sharing its mistakes.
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
// A later version may add shapes and options, but never changes the bytes of a
// recipe that an earlier one accepted.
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

// pickShape resolves a recipe's shape. The first of the shapes is the default.
func pickShape(shape string, shapes []string) (string, error) {
	if shape == "" {
		return shapes[0], nil
	}
	if !slices.Contains(shapes, shape) {
		return "", fmt.Errorf("unknown shape %q: choose one of %s", shape, strings.Join(shapes, ", "))
	}
	return shape, nil
}

// collect gathers what write produces, at most size bytes, in one allocation.
func collect[A any](size int64, write func(context.Context, io.Writer) (A, error)) ([]byte, A, error) {
	var none A
	if size > maxInMemory {
		return nil, none, fmt.Errorf("the text may take %d bytes and Bytes holds at most %d: stream it with Write", size, int64(maxInMemory))
	}
	text := bytes.NewBuffer(make([]byte, 0, size))
	answer, err := write(context.Background(), text)
	if err != nil {
		return nil, none, err
	}
	return text.Bytes(), answer, nil
}

// send writes one batch of text, unless ctx is done.
func send(ctx context.Context, w io.Writer, text []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	_, err := w.Write(text)
	return err
}
