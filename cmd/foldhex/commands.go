package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// version is set by the linker in release builds.
var version string

var commands = []struct {
	name  string
	build func() *cobra.Command
}{
	{"fold", newFoldCommand},
	{"hex", newHexCommand},
	{"gen", newGenCommand},
	{"check", newCheckCommand},
	{"race", newRaceCommand},
	{"bench", newBenchCommand},
	{"ab", newABCommand},
	{"bisect", newBisectCommand},
	{"report", newReportCommand},
	{"gate", newGateCommand},
}

// newRootCommand builds only the command that args start with, or else all of them.
// Declaring every flag takes longer than solving a real input.
func newRootCommand(args ...string) *cobra.Command {
	root := &cobra.Command{
		Use:   "foldhex",
		Short: "Solve, generate and benchmark two grid puzzles",
		Long: `foldhex solves, generates and benchmarks two grid puzzles: folding a sheet of dots
(Advent of Code 2021, day 13) and walking a hex grid (2017, day 11).`,
		Example: `  foldhex fold input.txt
  foldhex gen hex --steps 1e9 | foldhex hex
  foldhex check hex -- python3 my_solver.py
  foldhex race fold`,
		PersistentPreRun: func(*cobra.Command, []string) { catchSignals() },
		Args:             cobra.ArbitraryArgs,
		RunE:             needSubcommand,
		SilenceErrors:    true,
		SilenceUsage:     true,
	}
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	help := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		if unknownSubcommand(cmd) == nil {
			help(cmd, args)
		}
	})
	for _, c := range commands {
		if len(args) > 0 && args[0] == c.name {
			root.AddCommand(c.build())
			return root
		}
	}
	for _, c := range commands {
		root.AddCommand(c.build())
	}
	root.Version = describeBuild()
	addHelpCommand(root)
	return root
}

// addHelpCommand adds cobra's help command, and makes an unknown topic a wrong call.
func addHelpCommand(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, topic []string) error {
		cmd, rest, err := root.Find(topic)
		if err == nil && len(rest) > 0 && cmd.HasSubCommands() {
			return needSubcommand(cmd, rest)
		}
		return err
	}
}

// unknownSubcommand finds the mistake in "foldhex gen nosuch --help", which cobra
// would answer with the help of gen.
func unknownSubcommand(cmd *cobra.Command) error {
	args := cmd.Flags().Args()
	if sub, _, _ := cmd.Find(args); len(args) > 0 && cmd.HasSubCommands() && sub == cmd {
		return needSubcommand(cmd, args)
	}
	return nil
}

// needSubcommand is the action of a command that only groups others.
func needSubcommand(cmd *cobra.Command, args []string) error {
	available := lists.Where(cmd.Commands(), (*cobra.Command).IsAvailableCommand)
	names := strings.Join(lists.Each(available, (*cobra.Command).Name), ", ")
	if len(args) == 0 {
		return usageErrorf("name a command: %s", names)
	}
	return usageErrorf("unknown command %q; choose from %s", args[0], names)
}

func describeBuild() string {
	v := version
	if info, ok := debug.ReadBuildInfo(); ok && v == "" {
		v = info.Main.Version
	}
	platform := runtime.GOOS + "/" + runtime.GOARCH
	return fmt.Sprintf("%s, kernel %s, %s %s", v, foldhex.Kernels()[0], runtime.Version(), platform)
}
