package release

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestPromises holds today's command to both promises of every release. It builds the command once for all.
func TestPromises(t *testing.T) {
	b := newBuild(t, repository)
	offered := b.offered(t, func(types.Object) bool { return true })
	for _, release := range releases(t) {
		t.Run(filepath.Base(release)+"/surface", func(t *testing.T) {
			today := maps.Clone(offered)
			maps.Copy(today, b.keys(t, release))
			checkSurface(t, release, today)
		})
		t.Run(filepath.Base(release)+"/files", func(t *testing.T) { b.checkStoredFiles(t, release) })
	}
}

// checkSurface expects every break since a release to be in CHANGELOG.md.
func checkSurface(t *testing.T, release string, today surface) {
	old := promised(t, release)
	for _, name := range breaks(old, today, excusedSince(t, release)) {
		t.Errorf("%s was %q and is %q today. Restore it, or add to CHANGELOG.md:\n"+
			"- Removed (or Changed) `%[1]s`: what to do", name, old[name], today[name])
	}
}

// breaks returns the names that are gone or changed and not excused. Where a
// command, a type or a key is gone, it alone is named, and not all that it held.
func breaks(old, today surface, excused []string) (names []string) {
	var gone []string
	for _, name := range slices.Sorted(maps.Keys(old)) {
		if today[name] == old[name] || isBelow(name, gone) {
			continue
		}
		if today[name] == "" {
			gone = append(gone, name)
		}
		if !slices.Contains(excused, name) {
			names = append(names, name)
		}
	}
	return names
}

// isBelow reports whether name is a flag, a field or a key of one of the parents.
func isBelow(name string, parents []string) bool {
	return slices.ContainsFunc(parents, func(parent string) bool {
		rest, ok := strings.CutPrefix(name, parent)
		return ok && strings.IndexAny(rest, " .[") == 0
	})
}

func excusedSince(t *testing.T, release string) []string {
	later, _, found := strings.Cut(read(t, repository, "CHANGELOG.md"), "\n## "+filepath.Base(release))
	if !found {
		t.Fatalf("CHANGELOG.md has no heading for %s", filepath.Base(release))
	}
	return excusedIn(later)
}

var breakEntry = regexp.MustCompile("(?m)^- (?:Removed|Changed) ((?:`[^`]+`(?:,|\\s|and)*)+):\\s+[^\\s#-]")

// excusedIn returns the names that open an entry about a break. A name that is
// merely mentioned, perhaps as what to use instead, is not excused.
func excusedIn(changelog string) (names []string) {
	for _, entry := range breakEntry.FindAllStringSubmatch(changelog, -1) {
		for pair := range slices.Chunk(strings.Split(entry[1], "`")[1:], 2) {
			names = append(names, pair[0])
		}
	}
	return names
}

func TestOnlyAnEntryExcusesABreak(t *testing.T) {
	old := surface{
		"x ab": commandKind, "x ab -o": flagKind, "x ab .a": keyKind, "x ab .a[].b": keyKind, "x abc": commandKind,
	}
	for _, test := range []struct{ remove, changelog, want string }{
		{"nothing", "", ""},
		{"x ab -o", "", "x ab -o"},
		{"x ab -o", "- Removed `x ab -o`: redirect it.", ""},
		{"x ab -o", "- Removed `x ab -o`:\n- Another entry.", "x ab -o"},
		{"x ab -o", "- Removed `x ab -p`: use `x ab -o`.", "x ab -o"},
		{"x ab -o", "- Changed `x ab`: it is faster.", "x ab -o"},
		{"x ab .a", "", "x ab .a"},
		{"x ab", "- Removed `x ab`: use gate.", "x abc"},
		{"x ab", "- Removed `x ab` and\n  `x abc`: use gate.", ""},
	} {
		today := maps.Clone(old)
		maps.DeleteFunc(today, func(name, _ string) bool { return strings.HasPrefix(name, test.remove) })
		if got := strings.Join(breaks(old, today, excusedIn(test.changelog)), ", "); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestPlantedGoBreaks(t *testing.T) {
	const source = `package p
func Shown(text []byte) (*Answer, error)
type Answer struct { Part1 int64; Rows []Row; hidden int }
type Row string
func (Row) Width() int
func Unshown(int)`
	names := func(source string) surface {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "p.go", source, 0)
		if err != nil {
			t.Fatal(err)
		}
		p, err := (&types.Config{IgnoreFuncBodies: true}).Check("p", files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return goNames([]*types.Package{p}, manual("Call `p.Shown`.").showsGoName)
	}
	for _, test := range []struct{ old, new, want string }{
		{"text []byte", "input []byte", ""},
		{"hidden int", "Added int", ""},
		{"func Unshown(int)", "", ""},
		{"text []byte", "text string", "p.Shown"},
		{"text []byte", "text ...byte", "p.Shown"},
		{"Part1 int64", "Part1 int", "p.Answer.Part1"},
		{"Part1 int64", "First int64", "p.Answer.Part1"},
		{"Row string", "Row []byte", "p.Row"},
		{"(Row) Width", "(*Row) Width", "p.Row.Width"},
	} {
		edited := strings.Replace(source, test.old, test.new, 1)
		if got := strings.Join(breaks(names(source), names(edited), nil), ", "); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}
