package foldhex

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/solve/hexwalk"
	"github.com/foldhex/foldhex/internal/solve/impls"
)

// Hex solves a hex walk in memory.
func (s Solver) Hex(text []byte) (hex.Answer, error) {
	if s.isAuto() && s.Progress == nil && s.Note == nil {
		return hexwalk.Auto(text, s.Kernel, s.Threads)
	}
	return s.HexReader(context.Background(), bytes.NewBuffer(text))
}

// HexFile solves the hex walk in the named file.
func (s Solver) HexFile(ctx context.Context, name string) (hex.Answer, error) {
	return solveFile(ctx, name, s.HexReader)
}

// HexReader solves the hex walk that r holds, in memory that does not grow with it.
func (s Solver) HexReader(ctx context.Context, r io.Reader) (hex.Answer, error) {
	if s.isAuto() {
		return hexwalk.AutoSource(ctx, s.source(r), s.Kernel, s.Threads)
	}
	w, err := impls.NewWalker(s.Impl)
	if err != nil {
		return hex.Answer{}, err
	}
	if err := s.ReadMoves(ctx, r, w.Walk); err != nil {
		return hex.Answer{}, err
	}
	return w.Answer(), nil
}

// HexMoves solves a walk that is already parsed.
// The kernels of [Auto] work on text, so here it stands for "packed".
func (s Solver) HexMoves(moves []hex.Move) (hex.Answer, error) {
	w, err := impls.NewWalker(s.Impl)
	if err != nil {
		return hex.Answer{}, err
	}
	if len(moves) == 0 {
		return hex.Answer{}, errors.New("no moves")
	}
	w.Walk(moves)
	return w.Answer(), nil
}

// ReadMoves parses a hex walk with the general reader.
// It passes the moves to each in batches, which are valid only during the call.
func (s Solver) ReadMoves(ctx context.Context, r io.Reader, each func([]hex.Move)) error {
	return hexwalk.Read(ctx, s.source(r), s.Kernel, each)
}

// ParseMoves parses a hex walk with the general reader.
func ParseMoves(text []byte) ([]hex.Move, error) {
	moves := make([]hex.Move, 0, (len(text)+1)/2)
	err := Solver{}.ReadMoves(context.Background(), bytes.NewBuffer(text), func(batch []hex.Move) {
		moves = append(moves, batch...)
	})
	if err != nil {
		return nil, err
	}
	return moves, nil
}
