// Package gobench builds the test binary of a Go package, lists the benchmarks in
// it, and runs one of them for a given number of iterations.
//
// Each run is a process of its own, so a benchmark that panics, exits or hangs
// costs only itself.
package gobench

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/shlex"

	"github.com/foldhex/foldhex/internal/perf/command"
)

// A Build says how to call the go command.
type Build struct {
	Dir   string   // in which package patterns are understood
	Flags []string // of go build
	Env   []string // KEY=VALUE, added for the go command and for the benchmarks
}

// A Package is a Go package that declares benchmarks.
type Package struct {
	ImportPath string
	Dir        string
	Sources    []string // its Go files, embedded files and go.mod
	buildDir   string   // a folder of its main module
	parallel   map[string]bool
}

// Setting returns the value of a variable of "go env".
func (b Build) Setting(ctx context.Context, name string) (string, error) {
	value, err := command.Output(ctx, b.Dir, b.Env, "go", "env", name)
	return strings.TrimSpace(value), err
}

// IsFolder reports whether a package pattern is a place in the file system, and not an import path.
func IsFolder(pattern string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(pattern), "/")
	return filepath.IsAbs(pattern) || first == "." || first == ".."
}

// Packages returns the packages with benchmarks that a pattern matches. The error
// wraps [os.ErrNotExist] if the pattern names a package and there is none.
func (b Build) Packages(ctx context.Context, pattern string) ([]Package, error) {
	dir, given := b.Dir, pattern
	if IsFolder(pattern) {
		// From within the folder, the go command also finds a module below b.Dir.
		if dir = filepath.Clean(pattern); !filepath.IsAbs(dir) {
			dir = filepath.Join(b.Dir, dir)
		}
		for pattern = ""; strings.Contains(dir, "..."); dir = filepath.Dir(dir) {
			pattern = "/" + filepath.Base(dir) + pattern
		}
		pattern = "." + pattern
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, missingError(given + " is no folder")
	}
	fields := "-json=ImportPath,Dir,Name,GoFiles,EmbedFiles,TestGoFiles,XTestGoFiles,Module,Error"
	text, err := command.Output(ctx, dir, b.Env, "go", slices.Concat([]string{"list", "-e", fields}, b.Flags, []string{"--", pattern})...)
	if err != nil {
		return nil, err
	}
	return decodePackages(text, dir)
}

type missingError string

func (e missingError) Error() string { return string(e) }
func (e missingError) Unwrap() error { return os.ErrNotExist }

func decodePackages(text, buildDir string) (packages []Package, err error) {
	for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
		var listed struct {
			ImportPath, Dir, Name     string
			GoFiles, EmbedFiles       []string
			TestGoFiles, XTestGoFiles []string
			Module                    struct{ GoMod string }
			Error                     *struct{ Err string }
		}
		if err := decoder.Decode(&listed); err != nil {
			return nil, err
		}
		tests := inFolder(listed.Dir, listed.TestGoFiles, listed.XTestGoFiles)
		if listed.Error != nil && listed.Name == "" && len(tests) == 0 {
			return nil, missingError(listed.Error.Err)
		}
		if hasBenchmarks, parallel := readTests(tests); hasBenchmarks {
			sources := slices.Concat(tests, inFolder(listed.Dir, listed.GoFiles, listed.EmbedFiles), []string{listed.Module.GoMod})
			packages = append(packages, Package{listed.ImportPath, listed.Dir, sources, buildDir, parallel})
		}
	}
	return packages, nil
}

func inFolder(dir string, names ...[]string) (paths []string) {
	for _, name := range slices.Concat(names...) {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// A Binary is a package's test binary.
type Binary struct {
	Build   Build
	Package Package
	Path    string
	// Timeout limits a benchmark's set-up and first iteration.
	Timeout time.Duration
}

// Link builds the binary, or replaces it. A layout other than 0 is the seed of a
// random order of its functions. The error holds the compiler's message.
func (b *Binary) Link(ctx context.Context, layout int) error {
	defaults, err := b.Build.Setting(ctx, "GOFLAGS")
	if err != nil {
		return err
	}
	defaultFlags, err := shlex.Split(defaults)
	if err != nil {
		return fmt.Errorf("in GOFLAGS: %w", err)
	}
	// Like go test, leave out the debugging information, which takes most of a link's time.
	linker := "-s -w"
	if layout != 0 {
		linker += fmt.Sprintf(" -randlayout=%d", layout)
	}
	args := slices.Concat([]string{"test", "-c", "-vet=off", "-o", b.Path}, b.Build.Flags,
		withLinkerFlags(append(defaultFlags, b.Build.Flags...), linker), []string{b.Package.ImportPath})
	_, err = command.Output(ctx, b.Package.buildDir, b.Build.Env, "go", args...)
	return err
}

// withLinkerFlags returns -ldflags arguments that add extra to those in flags.
// The go command does not merge them: the last that matches a package wins.
func withLinkerFlags(flags []string, extra string) []string {
	merged := []string{"-ldflags=" + extra}
	for i, flag := range flags {
		name, value, joined := strings.Cut(flag, "=")
		if name != "-ldflags" && name != "--ldflags" {
			continue
		}
		if !joined && i+1 < len(flags) {
			value = flags[i+1]
		}
		merged = append(merged, "-ldflags="+value+" "+extra)
	}
	return merged
}
