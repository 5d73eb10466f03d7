package gotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/results"
)

// A Binary is a package's test binary.
type Binary struct {
	Package
	// Path is its file, once it has been linked.
	Path string
	// Listed are the modules for which the compiler prints its listing. That changes no
	// code, so one compilation serves both the comparing and the measuring.
	Listed []string

	toolchain *Toolchain
}

// Binary names a test binary for a package. Linking creates it.
func (t *Toolchain) Binary(p Package) *Binary {
	t.binaries++
	// Some programs know by this ending that they are under test.
	name := fmt.Sprintf("%d.test", t.binaries)
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return &Binary{Package: p, Path: filepath.Join(t.Scratch, name), toolchain: t}
}

// Vanished reports whether the package's folder is gone, as when a benchmark has deleted it.
func (b *Binary) Vanished() bool {
	_, err := os.Stat(b.Dir)
	return errors.Is(err, os.ErrNotExist)
}

// Link builds the binary with its functions in a new random order, because the
// order alone can change a time by several percent. The error holds the compiler's message.
//
// If listing is not nil, it is offered each line of the compiler's output, and reports
// whether that is part of a listing. The binary then keeps its symbols.
func (b *Binary) Link(ctx context.Context, listing func(line string) bool) error {
	flags := fmt.Sprintf("-s=%t -w -randlayout=%d", listing == nil, 1+rand.IntN(math.MaxInt32))
	return b.link(ctx, b.Path, flags, listing)
}

// Image returns the bytes of a binary that depends only on the code and on the
// paths of its files. It has no build ID and no record of flags and module versions.
func (b *Binary) Image(ctx context.Context) ([]byte, error) {
	name := b.Path + ".image"
	defer os.Remove(name)
	if err := b.link(ctx, name, "-s -w -buildid= -X runtime.modinfo=", nil); err != nil {
		return nil, err
	}
	return os.ReadFile(name)
}

func (b *Binary) link(ctx context.Context, output, linkerFlags string, listing func(string) bool) error {
	defer b.toolchain.Waiting("the build of " + b.ImportPath)()
	args := []string{"test", "-c", "-vet=off", "-json=false", "-o", output}
	for _, module := range b.Listed {
		args = append(args, "-gcflags="+module+"/...=-S")
	}
	const maxLines = 40
	var message []string
	lines := &results.LineSplitter{Emit: func(line string) {
		if listing != nil && listing(line) || strings.HasPrefix(line, "go: downloading ") {
			return
		}
		if len(message) < maxLines {
			message = append(message, line)
		} else if listing == nil { // A listing that nobody reads comes before any error.
			message = append(message[1:], line)
		}
	}}
	cmd := b.toolchain.goIn(b.Build, slices.Concat(args, b.toolchain.linkArgs(linkerFlags), []string{b.Dir})...)
	cmd.Stderr = lines
	usage, err := cmd.Run(ctx)
	if lines.Flush(); err == nil && usage.Failure != "" {
		return errors.New(cmp.Or(strings.Join(message, "\n"), "go: "+usage.Failure))
	}
	return err
}
