// Command results keeps the published figures in step with the raw text in
// bench/results. scripts/results.sh runs it at the root of the repository.
//
//	results                              rewrite the generated blocks of the pages
//	results [--rounds N] ADAPTER INPUTS  race the peer, and save the raw text
//
// It times nothing itself: the samples come from "foldhex race" and "foldhex bench".
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/atomicfile"
)

var errUsage = errors.New("see scripts/results.sh --help")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := renew(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "results:", err)
		if errors.Is(err, errUsage) {
			os.Exit(2)
		}
		os.Exit(1)
	}
}

func renew(ctx context.Context, args []string) error {
	flags := pflag.NewFlagSet("results", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	rounds := flags.Int("rounds", 10, "")
	switch err := flags.Parse(args); {
	case err != nil:
		return fmt.Errorf("%w; %w", err, errUsage)
	case *rounds < 1:
		return fmt.Errorf("--rounds must be at least 1; %w", errUsage)
	case flags.NArg() == 0:
		return updatePages()
	case flags.NArg() != 2:
		return fmt.Errorf("expected no argument, or ADAPTER and INPUTS; %w", errUsage)
	}
	race := peerRace{root: ".", adapter: flags.Arg(0), realInputs: flags.Arg(1), rounds: *rounds, divisor: 1, log: os.Stderr}
	text, err := race.measure(ctx)
	if err != nil {
		return err
	}
	// The file is named for the CPU's best kernel, so a run on a CPU without
	// AVX-512 does not replace the only figures for that kernel.
	return atomicfile.WriteBytes(filepath.Join(rawDir, "peer-"+foldhex.Kernels()[0]+".txt"), text)
}

// updatePages writes nothing unless every block could be made.
func updatePages() error {
	files, err := generate(os.DirFS("."))
	if err != nil {
		return err
	}
	var errs []error
	for name, content := range files {
		errs = append(errs, atomicfile.WriteBytes(name, content))
	}
	return errors.Join(errs...)
}
