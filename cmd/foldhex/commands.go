package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex"
)

// version is set by the linker in release builds.
var version string

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "foldhex",
		Short: "Solve, generate and benchmark two grid puzzles",
		Long: `foldhex solves, generates and benchmarks two grid puzzles: folding a sheet of dots
(Advent of Code 2021, day 13) and walking a hex grid (2017, day 11).`,
		Example: `  foldhex fold input.txt
  foldhex gen hex --steps 1e9 | foldhex hex
  foldhex check hex -- python3 my_solver.py
  foldhex race fold`,
		Version:       describeBuild(),
		Args:          cobra.ArbitraryArgs,
		RunE:          needSubcommand,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	root.AddCommand(
		newFoldCommand(),
		newHexCommand(),
		newGenCommand(),
		newCheckCommand(),
		newRaceCommand(),
		newReportCommand(),
		newGateCommand(),
	)
	return root
}

// needSubcommand is the action of a command that only groups others.
func needSubcommand(cmd *cobra.Command, args []string) error {
	var names []string
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
		}
	}
	if len(args) == 0 {
		return usageErrorf("name a command: %s", strings.Join(names, ", "))
	}
	return usageErrorf("unknown command %q; choose from %s", args[0], strings.Join(names, ", "))
}

func describeBuild() string {
	v := version
	if info, ok := debug.ReadBuildInfo(); ok && v == "" {
		v = info.Main.Version
	}
	return fmt.Sprintf("%s, kernel %s, %s %s/%s", v, foldhex.Kernels()[0], runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
