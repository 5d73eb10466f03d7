//go:build unix

package checkout

import (
	"path/filepath"
	"slices"
	"testing"
)

func (h home) bareCopy(revision string) *Copy {
	h.Helper()
	files, err := h.source().Copy(h.Context(), h.resolve(revision), filepath.Join(h.TempDir(), "copy"))
	if err != nil {
		h.Fatal(err)
	}
	return files
}

func (h home) expectFiles(files *Copy, want string) {
	h.Helper()
	if got := h.shell(files.to, "find * | LC_ALL=C sort"); got != want {
		h.Errorf("the copy holds %q, want %q", got, want)
	}
}

func limitSizes(t *testing.T, each, total size) {
	oldEach, oldTotal := maxEach, maxTotal
	maxEach, maxTotal = each, total
	t.Cleanup(func() { maxEach, maxTotal = oldEach, oldTotal })
}

func TestLargeIgnoredFilesArePostponed(t *testing.T) {
	limitSizes(t, size{files: 3, bytes: 50_000}, maxTotal)
	h := newHome(t, `printf 'modules/\n*.bin\n*_gen.go\n' >.gitignore; mkdir web; : >web/page; commit
		mkdir web/modules; (cd web/modules; touch 1 2 3.go); seq 20000 >large.bin; : >small.bin; : >x_gen.go`)
	for _, revision := range []string{"HEAD", WorkingTree} {
		files := h.bareCopy(revision)
		h.expectFiles(files, "web web/page")
		for range 2 {
			err := files.AddIgnored(t.Context(), IgnoredOptions{NoCode: true})
			if want := []string{"large.bin", "web/modules"}; err != nil || !slices.Equal(files.Postponed, want) {
				t.Errorf("postponed %v, %v", files.Postponed, err)
			}
		}
		h.expectFiles(files, "large.bin small.bin web web/modules web/page")
		h.shell(files.to, "! cat large.bin")

		if err := files.AddIgnored(t.Context(), IgnoredOptions{Large: true, NoCode: true}); err != nil {
			t.Fatal(err)
		}
		h.expectFiles(files,
			"large.bin small.bin web web/modules web/modules/1 web/modules/2 web/modules/3.go web/page")
		h.shell(files.to, "cmp large.bin "+filepath.Join(h.dir, "repo/large.bin"))
		names, err := files.Files()
		own := slices.DeleteFunc(names, files.Borrowed)
		if err != nil || files.Postponed != nil || !slices.Equal(own, []string{".gitignore", "web/page"}) {
			t.Errorf("its own files are %v, with %v postponed: %v", own, files.Postponed, err)
		}
	}
}

func TestIgnoredFilesHaveABoundInAll(t *testing.T) {
	limitSizes(t, maxEach, size{files: 2, bytes: maxTotal.bytes})
	files := newHome(t, "echo '*.o' >.gitignore; commit; touch a.o b.o c.o").bareCopy("HEAD")
	if err := files.AddIgnored(t.Context(), IgnoredOptions{}); err != nil ||
		!slices.Equal(files.Postponed, []string{"c.o"}) {
		t.Errorf("postponed %v, %v", files.Postponed, err)
	}
}

func TestLayAndRestore(t *testing.T) {
	h := newHome(t, `mkdir real folder; echo old | tee edited deleted file real/x >folder/x; ln -s real link; commit
		rm -r deleted file folder link; mkdir file link; echo new | tee edited added file/x folder >link/x
		ln -s "$PWD/edited" absolute`)
	old, pristine, current := h.bareCopy("HEAD"), h.bareCopy("HEAD"), h.bareCopy(WorkingTree)
	names, err := Diff(t.Context(), old, current)
	expect := func(err error, other *Copy, want ...string) {
		t.Helper()
		if got, diffErr := Diff(t.Context(), old, other); err != nil || diffErr != nil || !slices.Equal(got, want) {
			t.Errorf("%v differ, want %v: %v, %v", got, want, err, diffErr)
		}
	}
	expect(err, pristine)
	expect(old.Lay(current, names), current)
	expect(old.Lay(current, names), current)
	expect(old.Restore([]string{"edited", "real/x"}), current, "edited")
	expect(old.Restore(names), pristine)
}
