package gotest

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// A Binary is a package's test binary.
type Binary struct {
	Package
	toolchain *Toolchain
	path      string
}

// Binary names a test binary for a package. Linking creates it.
func (t *Toolchain) Binary(p Package) *Binary {
	t.binaries++
	// Some programs know by this ending that they are under test.
	name := fmt.Sprintf("%d.test", t.binaries)
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return &Binary{p, t, filepath.Join(t.Scratch, name)}
}

// Link builds the binary with its functions in a new random order, because the
// order alone can change a time by several percent. The error holds the compiler's message.
func (b *Binary) Link(ctx context.Context) error {
	return b.link(ctx, b.path, fmt.Sprint("-randlayout=", 1+rand.IntN(math.MaxInt32)))
}

// Image returns the bytes of a binary that depends only on the code and on the
// paths of its files. It has no build ID and no record of flags and module versions.
func (b *Binary) Image(ctx context.Context) ([]byte, error) {
	name := b.path + ".image"
	defer os.Remove(name)
	if err := b.link(ctx, name, "-buildid= -X runtime.modinfo="); err != nil {
		return nil, err
	}
	return os.ReadFile(name)
}

func (b *Binary) link(ctx context.Context, output, linkerFlags string) error {
	// Like go test, leave out the debugging information, which takes most of a link's time.
	flags := b.toolchain.linkArgs("-s -w " + linkerFlags)
	_, err := b.toolchain.runGo(ctx, b.BuildDir, slices.Concat([]string{"test", "-c", "-vet=off", "-json=false", "-o", output}, flags, []string{b.Dir})...)
	return err
}
