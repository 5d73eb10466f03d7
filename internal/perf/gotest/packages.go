package gotest

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Package is a Go package that declares benchmarks.
type Package struct {
	ImportPath string
	Dir        string
	// Module is the path of its module, and ModuleDir that module's folder.
	Module, ModuleDir string
	// Sources are its Go files, embedded files and go.mod.
	Sources []string
	// BuildDir is the folder in which the go command runs to build it.
	BuildDir string
}

// IsFolder reports whether a package pattern is a place in the file system, and not an import path.
func IsFolder(pattern string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(pattern), "/")
	return filepath.IsAbs(pattern) || first == "." || first == ".."
}

// Packages returns the packages with benchmarks that a pattern matches. The error
// wraps [os.ErrNotExist] if the pattern names a package and there is none.
func (t *Toolchain) Packages(ctx context.Context, pattern string) ([]Package, error) {
	if !IsFolder(pattern) {
		return t.list(ctx, t.Dir, pattern)
	}
	dir, below := filepath.Clean(pattern), ""
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(t.Dir, dir)
	}
	for ; strings.Contains(dir, "..."); dir = filepath.Dir(dir) {
		below = "/" + filepath.Base(dir) + below
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, missingError("there is no such folder")
	}
	if packages, err := t.list(ctx, t.Dir, pattern); len(packages) > 0 && err == nil {
		return packages, nil
	}
	// From within the folder, the go command also finds another module than that of t.Dir.
	return t.list(ctx, dir, "."+below)
}

type missingError string

func (e missingError) Error() string { return string(e) }
func (e missingError) Unwrap() error { return os.ErrNotExist }

func (t *Toolchain) list(ctx context.Context, dir, pattern string) (packages []Package, err error) {
	fields := "-json=ImportPath,Dir,Name,GoFiles,EmbedFiles,TestGoFiles,XTestGoFiles,Module,Error"
	text, err := t.runGo(ctx, dir, slices.Concat([]string{"list", "-e", fields}, t.listArgs(), []string{"--", pattern})...)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
		var listed struct {
			ImportPath, Dir, Name     string
			GoFiles, EmbedFiles       []string
			TestGoFiles, XTestGoFiles []string
			Module                    struct{ Path, Dir, GoMod string }
			Error                     *struct{ Err string }
		}
		if err := decoder.Decode(&listed); err != nil {
			return nil, err
		}
		tests := inFolder(listed.Dir, listed.TestGoFiles, listed.XTestGoFiles)
		if listed.Error != nil && listed.Name == "" && len(tests) == 0 {
			return nil, missingError(listed.Error.Err)
		}
		t.commandLine = append(t.commandLine, listed.ImportPath)
		if slices.ContainsFunc(tests, mayHaveBenchmarks) {
			sources := slices.Concat(tests, inFolder(listed.Dir, listed.GoFiles, listed.EmbedFiles), []string{listed.Module.GoMod})
			packages = append(packages, Package{listed.ImportPath, listed.Dir, listed.Module.Path, listed.Module.Dir, sources, dir})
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

// mayHaveBenchmarks spares the building of packages that have none. A file that
// cannot be read is left for the compiler to report.
func mayHaveBenchmarks(name string) bool {
	source, err := os.ReadFile(name)
	return err != nil || bytes.Contains(source, []byte("Benchmark"))
}
