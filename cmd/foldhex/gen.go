package main

import (
	"errors"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/inputs"
)

func newGenCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Generate an input of any size, with its answers",
		Long: `Generate an input of any size whose answers are known by construction.
The same command gives the same bytes on every platform and in every release.

The input goes to standard output and the answers to standard error.
With -o NAME.txt they go to NAME.txt and NAME.json instead.`,
		Example: `  foldhex gen fold --dots 1e6 --message HELLO -o hello.txt
  foldhex gen hex --shape drift --steps 1e10 | foldhex hex`,
		Args: cobra.ArbitraryArgs,
		RunE: needSubcommand,
	}
	cmd.AddCommand(newGenFoldCommand(), newGenHexCommand())
	return cmd
}

func newGenFoldCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fold --dots N",
		Short: "Generate a sheet of dots and its folds",
		Long: `Generate a sheet of dots that folds into a message. Shapes:

  puzzle     the folds of real inputs, and more when the dots need room
  dense      the smallest sheet that holds the dots
  sparse     the largest sheet within the coordinate limit
  lopsided   off-centre folds, either axis first
  overhang   the last folds reach past the edge and leave no letters
  clustered  tight groups of hundreds of dots on a wide, empty sheet
  stride     coordinates on multiples of a large power of two
  mural      folds into a large picture that keeps a third of the dots`,
		Example: `  foldhex gen fold --dots 900 | foldhex fold
  foldhex gen fold --dots 1e6 --message HELLO -o hello.txt
  foldhex gen fold --dots 1e7 --area 1e15 --seed 7 -o wide.txt
  foldhex gen fold --dots 1e5 --density 0.01 --shape lopsided -o odd.txt
  foldhex gen fold --dots 1e6 --shape clustered --merge 0.5 --repeat 1 --order rows -o groups.txt`,
		Args: cobra.NoArgs,
	}
	recipe := inputs.FoldRecipe{Shape: inputs.FoldShapes()[0]}
	flags := cmd.Flags()
	addCountFlag(cmd, &recipe.Dots, "dots", "number of distinct dots, such as 1000000, 1e6 or 1M (required)")
	flags.StringVar(&recipe.Message, "message", "", "letters to spell (default up to eight, picked by the seed)")
	addCountFlag(cmd, &recipe.Area, "area", "least number of cells in the sheet (default set by the shape)")
	density := flags.String("density", "", "most dots per cell, a `fraction` such as 0.01 or 1/100; sets the area")
	addChoiceFlag(cmd, &recipe.Shape, "shape", inputs.FoldShapes(), "kind of sheet")
	addFoldControlFlags(cmd, &recipe)
	output := addGenFlags(cmd, &recipe.Seed)

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if flags.Changed("density") {
			if flags.Changed("area") {
				return usageErrorf("--area and --density both set the sheet's size: give one")
			}
			if recipe.Area, err = areaAtDensity(recipe.Dots, *density); err != nil {
				return err
			}
		}
		lines := recipe.Dots + int64(float64(recipe.Dots)*recipe.Repeat)
		return generate(cmd, recipe, *output, tally{total: lines, unit: "dots", terminator: '\n'})
	}
	return cmd
}

// addFoldControlFlags adds --merge, --repeat and --order. A flag that is not
// given leaves its field empty, and so out of the answer file.
func addFoldControlFlags(cmd *cobra.Command, recipe *inputs.FoldRecipe) {
	const (
		merge  = "`share` of the dots that vanish at the first fold, from 0 to 0.5 (default about 0.15)"
		repeat = "`share` of further lines, which repeat dots; 1 lists each twice (default 0)"
	)
	cmd.Flags().Func("merge", merge, func(text string) error {
		share, err := parseShare(text)
		recipe.Merge = &share
		return err
	})
	cmd.Flags().Func("repeat", repeat, func(text string) (err error) {
		recipe.Repeat, err = parseShare(text)
		return err
	})
	addChoiceFlag(cmd, &recipe.Order, "order", inputs.FoldOrders(), "order of the lines, by default the first")
}

// parseShare reads 0.25, 1/4 or 25%, and gives the same number for each.
func parseShare(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(text, "%")
	exact, ok := new(big.Rat).SetString(number)
	if !ok {
		return 0, errors.New("expected a share such as 0.25, 1/4 or 25%")
	}
	if isPercent {
		exact.Quo(exact, big.NewRat(100, 1))
	}
	share, _ := exact.Float64()
	return share, nil
}

func newGenHexCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hex --steps N",
		Short: "Generate a walk on a hex grid",
		Long: `Generate a walk on a hex grid. Shapes:

  puzzle    the slowly turning drift of real inputs
  uniform   every move equally likely
  drift     a steady heading
  return    far out, and back to the start
  orbit     unpredictable, but within 25 cells of the start`,
		Example: `  foldhex gen hex --steps 8223 -o walk.txt
  foldhex gen hex --shape drift --steps 1e10 | foldhex hex`,
		Args: cobra.NoArgs,
	}
	recipe := inputs.HexRecipe{Shape: inputs.HexShapes()[0]}
	addCountFlag(cmd, &recipe.Steps, "steps", "number of moves, such as 1000000, 1e6 or 1M (required)")
	addChoiceFlag(cmd, &recipe.Shape, "shape", inputs.HexShapes(), "kind of walk")
	output := addGenFlags(cmd, &recipe.Seed)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return generate(cmd, recipe, *output, tally{total: recipe.Steps, unit: "steps", terminator: ','})
	}
	return cmd
}

func addGenFlags(cmd *cobra.Command, seed *uint64) (output *string) {
	cmd.Flags().Uint64Var(seed, "seed", 0, "`number` that picks one of the many inputs that fit (default 0)")
	return cmd.Flags().StringP("output", "o", "", "write the input to `NAME.txt` and its answers to NAME.json")
}

// areaAtDensity returns the least area on which the dots are no denser than
// asked. It is exact, so that no rounding can change a shared command's bytes.
func areaAtDensity(dots int64, text string) (int64, error) {
	density, ok := new(big.Rat).SetString(text)
	if !ok || density.Sign() <= 0 || density.Cmp(big.NewRat(1, 1)) > 0 {
		return 0, usageErrorf("--density %q: expected a fraction above 0 and at most 1, such as 0.01 or 1/100", text)
	}
	area := new(big.Int).Mul(big.NewInt(-dots), density.Denom())
	area.Neg(area.Div(area, density.Num())) // Div rounds down, so the negatives round up.
	if !area.IsInt64() {
		return 0, usageErrorf("--density %q needs a sheet past the coordinate limit: raise it, or use --shape sparse",
			text)
	}
	return area.Int64(), nil
}
