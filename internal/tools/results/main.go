// Command results keeps the published figures in step with the raw text in bench/results,
// and the ladder's code in step with the source. scripts/results.sh runs it at the root of the repository.
//
//	results                             rewrite the pictures and the generated blocks of the pages
//	results profile DIR                 print the shares of the ladder's profiles, as raw text
//	results peer ROUNDS ADAPTER INPUTS  race the peer, and print the raw text
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/foldhex/foldhex/internal/atomicfile"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "results:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	is := func(command string, operands int) bool { return len(args) == 1+operands && args[0] == command }
	switch {
	case len(args) == 0:
		return updatePages()
	case is("profile", 1):
		return profile(ctx, args[1])
	case is("serve", 4):
		return serve(args[1], args[2], args[3], args[4])
	case is("peer", 3):
		rounds, err := strconv.Atoi(args[1])
		for i := 0; err == nil && i < len(workloads); i++ {
			fmt.Fprintln(os.Stderr, "racing on", workloads[i].name)
			err = peerRace{args[2], args[3], rounds}.run(ctx, os.Stdout, workloads[i])
		}
		return err
	}
	return errors.New("see scripts/results.sh --help")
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
