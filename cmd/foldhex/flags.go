package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/perf/results"
)

// A usageError is a wrong call, as opposed to bad input.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// usageArgs makes the errors of an argument check wrong calls.
func usageArgs(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return usageError{err}
		}
		return nil
	}
}

// A countValue is a flag for a count, written as 1000000, 1e6 or 1M.
type countValue int64

func parseCount(text string) (int64, error) {
	text = strings.NewReplacer("_", "", "I", "i").Replace(strings.ToUpper(text))
	n, ok := results.ParseQuantity(text)
	couldBeBillions := strings.TrimLeft(text, "0123456789.") == "B"
	if !ok || couldBeBillions {
		return 0, errors.New("expected a count such as 1000000, 1e6 or 1M")
	}
	if !n.IsInt() || !n.Num().IsInt64() {
		return 0, errors.New("expected a whole number below 2^63")
	}
	return n.Num().Int64(), nil
}

func (c *countValue) Set(text string) error {
	n, err := parseCount(text)
	*c = countValue(n)
	return err
}

func (c *countValue) String() string { return strconv.FormatInt(int64(*c), 10) }
func (c *countValue) Type() string   { return "count" }

// A choiceValue is a flag that takes one of a few words.
type choiceValue struct {
	chosen  *string
	choices []string
}

// addChoiceFlag adds a flag whose default is *chosen, and which the shell can complete.
func addChoiceFlag(cmd *cobra.Command, chosen *string, name string, choices []string, usage string) {
	cmd.Flags().Var(choiceValue{chosen, choices}, name, usage+": "+strings.Join(choices, ", "))
	// Registering fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func (c choiceValue) Set(text string) error {
	if !slices.Contains(c.choices, text) {
		return fmt.Errorf("choose from %s", strings.Join(c.choices, ", "))
	}
	*c.chosen = text
	return nil
}

func (c choiceValue) String() string { return *c.chosen }
func (c choiceValue) Type() string   { return "name" }
