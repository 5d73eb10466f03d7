package gotest

import (
	"bytes"
	"context"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/foldhex/foldhex/internal/perf/filetree"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// A Package is a Go package that declares benchmarks.
type Package struct {
	ImportPath string
	Dir        string
	// Module is the path of its module, and ModuleDir that module's folder.
	Module, ModuleDir string
	// Sources are its Go files, embedded files and go.mod.
	Sources  []string
	Declared []Declaration
	// Build is where the go command runs to build it.
	Build Place
}

// A Declaration is a benchmark function, as its file has it.
type Declaration struct {
	Name string // It has no "Benchmark" prefix.
	Text string
}

// IsFolder reports whether a package pattern is a place in the file system, and not an import path.
func IsFolder(pattern string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(pattern), "/")
	return filepath.IsAbs(pattern) || first == "." || first == ".."
}

// Packages returns the packages with benchmarks that a pattern matches. Unlike the go command,
// it takes "folder/..." to include the modules below the folder. The error wraps
// [os.ErrNotExist] if the pattern names a package and there is none.
func (t *Toolchain) Packages(ctx context.Context, pattern string) ([]Package, error) {
	here := Place{Dir: t.Dir}
	if !IsFolder(pattern) {
		return t.packages(ctx, here, pattern)
	}
	dir, below := filetree.Resolve(t.Dir, pattern), ""
	for ; strings.Contains(dir, "..."); dir = filepath.Dir(dir) {
		below = "/" + filepath.Base(dir) + below
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, missingError("there is no such folder")
	}
	packages, err := t.packages(ctx, here, pattern)
	if dir != t.Dir && (len(packages) == 0 || err != nil) { // The folder may belong to another module.
		packages, err = t.packagesOfModule(ctx, dir, "."+below)
	}
	if below != "/..." {
		return packages, err
	}
	folders := Folders(dir)
	isModule := slices.ContainsFunc(folders, func(f Folder) bool { return f.Module == dir })
	if err != nil && (len(folders) == 0 || isModule) {
		return nil, err
	}
	covered := append(lists.Each(packages, func(p Package) string { return p.ModuleDir }), dir)
	for _, f := range folders {
		if slices.Contains(covered, f.Module) {
			continue
		}
		nested, err := t.packagesOfModule(ctx, f.Module, "./...")
		if err != nil {
			return nil, err
		}
		covered, packages = append(covered, f.Module), append(packages, nested...)
	}
	// In a workspace, the listings of two modules can overlap.
	byFolder := lists.Partition(packages, func(p Package) string { return p.Dir })
	return lists.Each(byFolder, func(same []Package) Package { return same[0] }), nil
}

// packagesOfModule lists packages from within a folder, whether or not a workspace uses its module.
func (t *Toolchain) packagesOfModule(ctx context.Context, dir, pattern string) ([]Package, error) {
	packages, err := t.packages(ctx, Place{Dir: dir}, pattern)
	if err != nil && strings.Contains(err.Error(), "go.work") {
		return t.packages(ctx, Place{dir, true}, pattern)
	}
	return packages, err
}

type missingError string

func (e missingError) Error() string { return string(e) }
func (e missingError) Unwrap() error { return os.ErrNotExist }

// listed is what go list prints of a package.
type listed struct {
	ImportPath, Dir, Name, DefaultGODEBUG string
	Standard                              bool
	Imports                               []string
	Error                                 *struct{ Err string }
	Module                                struct {
		Path, Version, Dir, GoMod, GoVersion string
		Replace                              struct{ Path, Version string }
	}

	GoFiles, TestGoFiles, XTestGoFiles, EmbedFiles                        []string
	CgoFiles, CFiles, CXXFiles, MFiles, HFiles, FFiles, SFiles, SysoFiles []string
}

func (t *Toolchain) list(ctx context.Context, at Place, args ...string) (all []listed, err error) {
	// Naming the fields spares the go command the work of finding out what is stale.
	const fields = "-json=ImportPath,Dir,Name,DefaultGODEBUG,Standard,Imports,Error,Module,GoFiles,TestGoFiles," +
		"XTestGoFiles,EmbedFiles,CgoFiles,CFiles,CXXFiles,MFiles,HFiles,FFiles,SFiles,SysoFiles"
	args = slices.Concat([]string{"list", "-e", fields}, t.Flags, lists.Each(t.buildFlags, flag.String), args)
	text, err := t.goIn(at, args...).Output(ctx)
	for decoder := json.NewDecoder(strings.NewReader(text)); err == nil && decoder.More(); {
		all = append(all, listed{})
		err = decoder.Decode(&all[len(all)-1])
	}
	return all, err
}

func (t *Toolchain) packages(ctx context.Context, at Place, pattern string) (packages []Package, err error) {
	all, err := t.list(ctx, at, "--", pattern)
	if err != nil {
		return nil, err
	}
	for _, l := range all {
		if l.Error != nil && l.Name == "" && len(l.tests()) == 0 {
			return nil, missingError(l.Error.Err)
		}
		t.commandLine = append(t.commandLine, l.ImportPath)
		if declared := Declarations(l.tests()...); len(declared) > 0 {
			sources := slices.Concat(l.tests(), l.paths(l.GoFiles, l.EmbedFiles), []string{l.Module.GoMod})
			found := Package{l.ImportPath, l.Dir, l.Module.Path, l.Module.Dir, sources, declared, at}
			packages = append(packages, found)
		}
	}
	return packages, nil
}

func (l listed) tests() []string { return l.paths(l.TestGoFiles, l.XTestGoFiles) }

func (l listed) paths(names ...[]string) []string {
	return lists.Each(slices.Concat(names...), func(name string) string { return filepath.Join(l.Dir, name) })
}

// Declarations returns the benchmark functions of some test files. A file with errors is
// left for the compiler to report, so it counts as declaring one if it has the word at all.
func Declarations(files ...string) (declared []Declaration) {
	for _, name := range files {
		source, _ := os.ReadFile(name)
		if !bytes.Contains(source, []byte(prefix)) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			declared = append(declared, Declaration{Name: unparsed})
			continue
		}
		for _, d := range file.Decls {
			if f, ok := d.(*ast.FuncDecl); ok && f.Recv == nil {
				rest, isNamed := strings.CutPrefix(f.Name.Name, prefix)
				if first, _ := utf8.DecodeRuneInString(rest); isNamed && !unicode.IsLower(first) {
					text := source[f.Pos()-file.FileStart : f.End()-file.FileStart]
					declared = append(declared, Declaration{rest, string(text)})
				}
			}
		}
	}
	return declared
}

// unparsed stands for the functions of a file with errors. Every pattern selects it.
const unparsed = "?"

// A Folder holds benchmarks.
type Folder struct {
	Dir string
	// Module is the folder of its go.mod, or the root of the search if there is none below that.
	Module string
}

// Folders finds the benchmarks below a folder, in any module. It passes over what "./..." does.
func Folders(root string) (folders []Folder) {
	modules := map[string]string{filepath.Dir(root): root}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		name, dir := filepath.Base(path), filepath.Dir(path)
		hidden := name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules"
		switch {
		case err != nil, entry.IsDir() && hidden && path != root:
			return filepath.SkipDir
		case entry.IsDir():
			modules[path] = modules[dir]
			if _, err := os.Stat(filepath.Join(path, "go.mod")); err == nil {
				modules[path] = path
			}
		case strings.HasSuffix(name, "_test.go") && !slices.Contains(folders, Folder{dir, modules[dir]}):
			if len(Declarations(path)) > 0 {
				folders = append(folders, Folder{dir, modules[dir]})
			}
		}
		return nil
	})
	return folders
}
