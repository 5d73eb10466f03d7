package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
)

type imageFlags struct{}

func addImageFlags(*cobra.Command) *imageFlags { return &imageFlags{} }

func solveFoldWithImage(ctx context.Context, s foldhex.Solver, r io.Reader, _ *imageFlags) (paper.Answer, error) {
	return s.FoldReader(ctx, r)
}

func solveHexWithImage(ctx context.Context, s foldhex.Solver, r io.Reader, _ *imageFlags) (hex.Answer, error) {
	return s.HexReader(ctx, r)
}
