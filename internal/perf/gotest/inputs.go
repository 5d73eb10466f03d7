package gotest

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// Inputs are what a test binary is built from. Names of files are relative to the copy's root, with slashes.
type Inputs struct {
	// GoFiles are those whose effect the compiler's listing shows.
	GoFiles []string
	// OtherFiles are embedded files, and all files of packages that have C or assembly in them.
	OtherFiles []string
	// Native are the files of those packages that may include or link further files.
	Native []string
	// Vendored are the files of dependencies that lie in the copy.
	Vendored []string
	// Outside lists all other packages with their versions, and the runtime's settings.
	Outside []string
	// Languages holds the go line of each of the copy's modules, which can change what code means.
	Languages []string
	// Modules are those whose compiled code can depend on GoFiles.
	Modules []string
	// Opens holds the packages that can open a file by its name.
	Opens map[string]bool
}

// harmless lists the standard packages that import os or syscall, but open none of a program's files.
var harmless = strings.Fields(`
	context crypto/rand embed flag fmt io/fs log log/slog net/netip runtime runtime/debug
	runtime/pprof runtime/trace testing testing/iotest testing/quick time`)

// Inspect finds the inputs of a binary in a copy. It also renews Declared, as the test files may have been replaced.
func (b *Binary) Inspect(ctx context.Context) (Inputs, error) {
	all, err := b.toolchain.list(ctx, b.Build, "-deps", "-test", "--", b.Dir)
	in, affected := Inputs{Opens: map[string]bool{}}, map[string]bool{}
	b.Declared = nil
	for _, l := range all { // A package comes after all that it imports.
		path, _, isVariant := strings.Cut(l.ImportPath, " ")
		imports := func(set map[string]bool) bool {
			return slices.ContainsFunc(l.Imports, func(name string) bool { return set[strings.Fields(name)[0]] })
		}
		isPlumbing := l.Standard && (slices.Contains(harmless, path) || strings.Contains(path, "internal/"))
		in.Opens[path] = path == "os" || path == "syscall" || len(l.CgoFiles) > 0 || imports(in.Opens) && !isPlumbing
		if l.Dir == b.Dir && !isVariant && b.Declared == nil {
			b.Declared = Declarations(l.tests()...)
		}
		if l.Name == "main" && strings.HasSuffix(path, ".test") {
			in.Outside = append(in.Outside, "GODEBUG="+l.DefaultGODEBUG)
			continue
		}
		affected[path] = in.add(l, b.toolchain.Copy.Root) || imports(affected)
		if affected[path] && l.Module.Path != "" {
			in.Modules = append(in.Modules, l.Module.Path)
		}
	}
	for _, list := range []*[]string{&in.GoFiles, &in.OtherFiles, &in.Native, &in.Outside, &in.Languages, &in.Modules} {
		*list = slices.Compact(slices.Sorted(slices.Values(*list)))
	}
	return in, err
}

// add records a package, and reports whether it is one of the copy's own.
func (in *Inputs) add(l listed, root string) (isOwn bool) {
	dir, err := filepath.Rel(root, l.Dir)
	names := func(lists ...[]string) (names []string) {
		for _, name := range slices.Concat(lists...) {
			// A file or its folder may be a link, and then it is the target that changes.
			target, _ := filepath.EvalSymlinks(filepath.Join(l.Dir, name))
			target, inCopy := strings.CutPrefix(target, root+string(filepath.Separator))
			if inCopy && target != filepath.Join(dir, name) {
				names = append(names, filepath.ToSlash(target))
			}
			names = append(names, filepath.ToSlash(filepath.Join(dir, name)))
		}
		return names
	}
	inCopy := err == nil && filepath.IsLocal(dir)
	var native []string
	if inCopy {
		native = names(l.CgoFiles, l.CFiles, l.CXXFiles, l.MFiles, l.FFiles, l.SFiles, l.SysoFiles)
	}
	isVendored := inCopy && l.Module.Version != "" && strings.Contains("/"+filepath.ToSlash(dir), "/vendor/")
	switch {
	case isVendored:
		in.Vendored = slices.Concat(in.Vendored, native, names(l.GoFiles, l.HFiles, l.EmbedFiles))
		fallthrough
	case !inCopy:
		version := strings.Join([]string{l.Module.Version, l.Module.Replace.Path, l.Module.Replace.Version}, " ")
		in.Outside = append(in.Outside, strings.TrimSpace(strings.Fields(l.ImportPath)[0]+" "+version))
		return false
	case len(native) > 0:
		// Assembly and C can use the package's constants and variables, which no listing shows.
		in.Native = append(in.Native, native...)
		notTests := lists.Where(l.GoFiles, func(name string) bool { return !strings.HasSuffix(name, "_test.go") })
		in.OtherFiles = slices.Concat(in.OtherFiles, native, names(l.HFiles, notTests))
	}
	in.Languages = append(in.Languages, l.Module.Path+" "+l.Module.GoVersion)
	in.GoFiles = append(in.GoFiles, names(l.GoFiles)...)
	in.OtherFiles = append(in.OtherFiles, names(l.EmbedFiles)...)
	return true
}
