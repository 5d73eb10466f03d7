package results

import (
	"fmt"
	"os/exec"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

// TestRealGoTest reads what the installed go test prints, in each of its forms,
// for benchmarks that misbehave in every way.
func TestRealGoTest(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("builds test binaries that end by a signal")
	}
	archive, err := txtar.ParseFile("testdata/unruly.txtar")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	want := strings.Split(strings.TrimSpace(string(archive.Comment)), "\n")[2:]
	for _, form := range []string{"-v=false", "-v", "-json"} {
		cmd := exec.CommandContext(
			t.Context(),
			"go",
			"test",
			form,
			"-vet=off",
			"-bench=.",
			"-benchtime=100x",
			"-count=2",
			"-cpu=2",
			"./...",
		)
		cmd.Dir = dir
		output, _ := cmd.CombinedOutput() // it fails by design
		file := read(t, string(output))
		var got []string
		for _, b := range file.Benchmarks {
			if b.Path() != "Skips" { // only -v and -json mention it
				got = append(
					got,
					strings.TrimSpace(fmt.Sprintln(path.Base(b.Package), b.Path(), len(b.Times()), b.Failure)),
				)
			}
			if b.Get("cpu") == "12 items" {
				t.Errorf("%s: the output of %s was read as configuration", form, b.Name)
			}
		}
		for _, pkg := range slices.Sorted(slices.Values(file.FailedPackages)) {
			got = append(got, "FAIL "+path.Base(pkg))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s\n%s", form, diff, output)
		}
	}
}
