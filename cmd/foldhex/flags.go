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

// A flagValue is a flag that a function reads. Unlike pflag's Func, it can show its kind and default in the help.
type flagValue struct {
	kind, initial string
	set           func(text string) error
}

func (v flagValue) Type() string          { return v.kind }
func (v flagValue) String() string        { return v.initial }
func (v flagValue) Set(text string) error { return v.set(text) }

// addCountFlag adds a flag whose default is *count, and which takes 1000000, 1e6 or 1M.
func addCountFlag(cmd *cobra.Command, count *int64, name, usage string) {
	set := func(text string) (err error) {
		*count, err = parseCount(text)
		return err
	}
	cmd.Flags().Var(flagValue{"count", strconv.FormatInt(*count, 10), set}, name, usage)
}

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

// addChoiceFlag adds a flag whose default is *chosen, and which takes one of a few words.
func addChoiceFlag(cmd *cobra.Command, chosen *string, name string, choices []string, usage string) {
	list := strings.Join(choices, ", ")
	set := func(text string) error {
		if *chosen = text; !slices.Contains(choices, text) {
			return errors.New("choose from " + list)
		}
		return nil
	}
	cmd.Flags().Var(flagValue{"name", *chosen, set}, name, usage+": "+list)
	completeWith(cmd, name, choices)
}

// completeWith lets the shell complete a flag's value.
func completeWith(cmd *cobra.Command, name string, choices []string) {
	// Registering fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}
