//go:build unix

package checkout

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A home is a folder with a checkout in "repo", and room for neighbours.
type home struct {
	*testing.T
	dir string
}

const gitSetUp = `git() { command git -c user.name=test -c user.email=test@example.com \
	-c commit.gpgsign=false -c protocol.file.allow=always "$@"; }
commit() { git add -A && git commit -qm test; }
`

func newHome(t *testing.T, script string) home {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	h := home{t, withoutLinks(t.TempDir())}
	h.shell(h.dir, "git init -qb main repo; cd repo\n"+script)
	return h
}

func (h home) shell(dir, script string) string {
	h.Helper()
	cmd := exec.CommandContext(h.Context(), "sh", "-ec", gitSetUp+script)
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	output, err := cmd.CombinedOutput()
	if err != nil {
		h.Fatalf("%s: %v\n%s", script, err, output)
	}
	return strings.Join(strings.Fields(string(output)), " ")
}

func (h home) source() Checkout {
	h.Helper()
	source, err := Find(h.Context(), filepath.Join(h.dir, "repo"))
	if err != nil {
		h.Fatal(err)
	}
	return source
}

func (h home) resolve(name string) Revision {
	h.Helper()
	revision, err := h.source().Resolve(h.Context(), name, Revision{})
	if err != nil {
		h.Fatal(err)
	}
	return revision
}

func (h home) copy(revision, scratch string) *Copy {
	h.Helper()
	files, err := h.source().Copy(h.Context(), h.resolve(revision), filepath.Join(scratch, "copy"))
	if err != nil {
		h.Fatal(err)
	}
	if err := files.AddIgnored(h.Context(), IgnoredOptions{Large: true}); err != nil {
		h.Fatal(err)
	}
	return files
}

// expect copies a revision, and runs a script in the copy with GOWORK set. No file at home may change.
func (h home) expect(revision, workspace, script, want string) *Copy {
	h.Helper()
	const state = "find . -type f -exec cksum {} + | sort"
	before := h.shell(h.dir, state)
	files := h.copy(revision, h.TempDir())
	if workspace != "" {
		var err error
		if workspace, err = files.Workspace(h.Context(), filepath.Join(h.dir, workspace)); err != nil {
			h.Fatal(err)
		}
	}
	got := h.shell(files.to, "export GOWORK='"+workspace+"'\n"+script)
	if got = strings.NewReplacer(files.to, "COPY", h.dir, "HOME").Replace(got); got != want {
		h.Errorf("at %s, %s gave %q, want %q", revision, script, got, want)
	}
	if h.shell(h.dir, state) != before {
		h.Errorf("copying %s changed the checkout", revision)
	}
	return files
}

func TestEachSideHasItsFiles(t *testing.T) {
	h := newHome(t, `git config core.splitIndex true
		echo old >edited; echo old >deleted; echo old >'a b'; echo 'edited export-ignore' >.gitattributes
		echo 'made*' >.gitignore; commit
		echo new >edited; rm deleted; echo new >untracked; mkdir made; echo made >made/code.go`)
	const list = "grep -r . * | sort; echo changed >made/code.go"
	files := h.expect("HEAD", "", list, "a b:old deleted:old edited:old made/code.go:made")
	if !files.Borrowed("made/code.go") {
		t.Errorf("borrowed %v", files.borrowed)
	}
	h.expect(WorkingTree, "", list, "a b:old edited:new made/code.go:made untracked:new")
}

func TestWritesStayInTheCopy(t *testing.T) {
	h := newHome(t, `echo corpus >.gitignore; commit; mkdir corpus; seq 3 | (cd corpus; xargs touch)
		ln -s "$PWD/corpus/2" corpus/link; git worktree add -q corpus/tree`)
	h.expect("HEAD", "", "echo x >corpus/1; echo y >corpus/link; cat corpus/2; "+
		"cd corpus/tree; git tag v1; git rev-parse --show-toplevel", "y COPY")
}

func TestIgnoredFilesAreNotWrittenThroughOldLinks(t *testing.T) {
	h := newHome(t, `mkdir real; : >real/kept; ln -s "$PWD/real" data; commit
		rm data; mkdir data; : >data/kept; : >data/x.bin; echo '*.bin' >.gitignore; commit`)
	h.expect("HEAD^", "", "ls data/", "kept")
}

func TestEmptyFoldersAndUntrackedFiles(t *testing.T) {
	h := newHome(t, `echo out >.gitignore; commit; mkdir -p out/deep empty young; : >young/code.go; : >young/data
		: >young/out; : >unwanted`)
	const list = "find * | sort"
	h.expect(WorkingTree, "", list, "empty out out/deep unwanted young young/code.go young/data young/out")
	files := h.expect("HEAD", "", list, "empty out out/deep young young/out")
	added, err := files.AddUntracked(t.Context(), func(name string) bool { return name == "young" })
	if err != nil || !slices.Equal(added, []string{"young/data"}) || !exists(files.to+"/young/data") {
		t.Errorf("added %v, %v", added, err)
	}
}

func TestScratchFolderInTheCheckout(t *testing.T) {
	h := newHome(t, "echo tmp >.gitignore; commit; mkdir -p tmp/scratch/other; : >tmp/data")
	files := h.copy(WorkingTree, filepath.Join(h.dir, "repo/tmp/scratch"))
	if got := h.shell(files.to, "find *"); got != "tmp tmp/data" {
		t.Errorf("the copy holds %s", got)
	}
}

func TestCopyIsARepositoryEvenInAHook(t *testing.T) {
	h := newHome(t, "mkdir sub; echo old >sub/file; commit; git tag v1; echo new >sub/file")
	t.Setenv("GIT_DIR", filepath.Join(h.dir, "repo/.git"))
	t.Setenv("GIT_INDEX_FILE", ".git/index.lock")
	if source, err := Find(t.Context(), filepath.Join(h.dir, "repo/sub")); err != nil || source != h.source() {
		t.Errorf("found %v, %v", source, err)
	}
	const script = "cd sub; git rev-parse --show-toplevel; git describe --tags; git status -s; " +
		"git commit -qam more --allow-empty"
	h.expect("HEAD", "", script, "COPY v1")
	h.expect(WorkingTree, "", script, "COPY v1 M file")
}

func TestLinkedWorktree(t *testing.T) {
	h := newHome(t, `echo old >file; commit; cd ..; mv repo first; git -C first worktree add -q ../repo
		echo new >repo/file`)
	h.expect("HEAD", "", "cat file; git log --format=%s", "old test")
	h.expect(WorkingTree, "", "cat file; git show HEAD:file", "new old")
}

func TestSparseCheckout(t *testing.T) {
	for _, flag := range []string{"--no-sparse-index", "--sparse-index"} {
		h := newHome(t, `mkdir a b; echo old | tee a/f a/gone >b/f; commit
			git sparse-checkout set --cone `+flag+` a; echo new >a/f; rm a/gone`)
		h.expect("HEAD", "", "grep -r . * | sort", "a/f:old a/gone:old b/f:old")
		h.expect(WorkingTree, "", "grep -r . * | sort", "a/f:new b/f:old")
	}
}

func TestCommitHasItsOwnAttributes(t *testing.T) {
	h := newHome(t, `mkdir d; echo a >d/f; echo a >g; echo 'g eol=crlf' >.gitattributes; commit; rm .gitattributes
		echo 'f eol=crlf' >d/.gitattributes`)
	h.expect("HEAD", "", "wc -c <d/f; wc -c <g", "2 3")
}

func TestPointersAreNeverRead(t *testing.T) {
	h := newHome(t, `git config filter.lfs.process ''; git config filter.lfs.clean cat
		git config filter.lfs.smudge cat; git config filter.lfs.required false
		echo '*.bin filter=lfs' >.gitattributes
		hash() { echo $1 | { sha256sum || shasum -a 256; } 2>/dev/null | cut -c-64; }
		for f in stored.bin absent.bin fixture; do
			printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize 9\n' $(hash $f) >$f
		done
		commit
		sum=$(hash stored.bin); dir=.git/lfs/objects/$(echo $sum | cut -c1-2)/$(echo $sum | cut -c3-4); mkdir -p $dir
		echo stored.bin >$dir/$sum`)
	for _, revision := range []string{"HEAD", WorkingTree} {
		files := h.expect(revision, "", "cat *.bin 2>/dev/null || echo failed; head -c7 fixture",
			"stored.bin failed version")
		if len(files.Lacks) != 1 || !strings.Contains(files.Lacks[0], "absent.bin; git lfs fetch") {
			t.Errorf("%s lacks %v", revision, files.Lacks)
		}
	}
}

func TestDiff(t *testing.T) {
	h := newHome(t, `for f in same edited deleted mode; do echo old >$f; done; ln -s "$PWD/same" link
		ln -s same moved; echo made >.gitignore; commit
		echo new >edited; rm deleted; chmod +x mode; ln -sf edited moved; mkdir d; : >d/added; echo x >made
		touch -t 202001010000 made edited`)
	got, err := Diff(t.Context(), h.copy("HEAD", t.TempDir()), h.copy(WorkingTree, t.TempDir()))
	if want := []string{"d/added", "deleted", "edited", "mode", "moved"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestSubmodules(t *testing.T) {
	h := newHome(t, `(git init -q ../lib; cd ../lib; echo old >file; commit)
		git submodule add -q ../lib lib; commit; echo new >lib/file`)
	h.expect("HEAD", "", "cat lib/file", "old")
	h.expect(WorkingTree, "", "cat lib/file", "new")
	h.shell(h.dir, "cd repo; git rm -qf lib")
	h.expect("HEAD", "", "cat lib/file", "old")
}

func TestSubmoduleIsFoundByName(t *testing.T) {
	h := newHome(t, `(git init -q ../lib; cd ../lib; echo old >file; commit)
		git submodule add -q --name other.name ../lib lib; commit; git mv lib moved`)
	h.expect("HEAD", "", "cat lib/file", "old")
}

func TestLackingSubmodules(t *testing.T) {
	h := newHome(t, `(git init -q ../lib; cd ../lib; echo old >file; commit)
		git submodule add -q "file://$PWD/../lib" lib; commit
		(cd ../lib; echo new >file; commit); git -C lib pull -q; commit
		cd ..; mv repo full; git clone -q "file://$PWD/full" repo`)
	expect := func(revision, want string) string {
		t.Helper()
		lacks := strings.Join(h.bareCopy(revision).Lacks, "\n")
		if !strings.Contains(lacks, want) || (lacks == "") != (want == "") {
			t.Errorf("%s lacks %q, want %q", revision, lacks, want)
		}
		_, advice, _ := strings.Cut(lacks, "; ")
		return strings.TrimSuffix(advice, " gets it.")
	}
	repo := filepath.Join(h.dir, "repo")
	expect(WorkingTree, "lib is not checked out")
	h.shell(repo, expect("HEAD", "lib is not checked out")+" --depth 1")
	expect("HEAD", "")
	h.shell(repo, expect("HEAD^", "lib lacks commit"))
	h.expect("HEAD^", "", "cat lib/file", "old")
}

func TestPartialCloneCannotPrompt(t *testing.T) {
	// The remote is a script in place of ssh, which tells what means of asking it has.
	h := newHome(t, `echo old >file; commit; echo new >file; commit; git config uploadpack.allowFilter true
		cd ..; mv repo full; git clone -q --filter=blob:none "file://$PWD/full" repo; cd repo
		echo 'echo "window: $SSH_ASKPASS_REQUIRE" >&2; (: </dev/tty) || echo no terminal >&2; exit 1' >../ssh`)
	h.shell(h.dir, "git -C repo remote set-url origin ssh://mock.invalid/full")
	t.Setenv("GIT_SSH_COMMAND", "sh "+filepath.Join(h.dir, "ssh"))
	t.Setenv("GIT_SSH_VARIANT", "simple")
	_, err := h.source().Copy(t.Context(), h.resolve("HEAD^"), filepath.Join(t.TempDir(), "copy"))
	if err == nil || !strings.Contains(err.Error(), "window: never") || !strings.Contains(err.Error(), "no terminal") {
		t.Errorf("got %v", err)
	}
}

const modules = `module() { mkdir -p "$1"; printf 'module %s\ngo 1.26\n' "$2" >"$1/go.mod"; }
module app app; module in in; module absolute absolute; module around around; module '../out side' out
`

func TestPathsKeepTheirMeaning(t *testing.T) {
	h := newHome(t, modules+`cat >>app/go.mod <<END
		require (
			in v0.0.0
			out v0.0.0
			absolute v0.0.0
			around v0.0.0
		)
		replace in => ../in
		replace (
			out => "../../out side" // a neighbour
			absolute => $PWD/absolute
			around => ../../repo/around
		)
END
		ln -s '../out side' leaves; ln -s "$PWD/in" returns; commit`)
	for _, revision := range []string{"HEAD", WorkingTree} {
		h.expect(revision, "",
			"cd app; go list -m -f '{{.Dir}}' in out absolute around; readlink ../leaves; readlink ../returns",
			"COPY/in HOME/out side COPY/absolute COPY/around HOME/out side COPY/in")
	}
}

func TestWorkspaces(t *testing.T) {
	const list = "cd app; go list -m -f '{{.Dir}}'"
	h := newHome(t, modules+`commit; module young young; go work init app young '../out side'`)
	h.expect("HEAD", "repo/go.work", list, "HOME/out side COPY/app")
	h.expect(WorkingTree, "repo/go.work", list, "HOME/out side COPY/app COPY/young")

	// A workspace that the change adds is not part of the commit before it.
	h.shell(h.dir, "cd repo; git add go.work")
	h.expect("HEAD", "repo/go.work", list, "COPY/app")

	h.shell(h.dir, "go work init repo/app 'out side'")
	h.expect("HEAD", "go.work", list, "HOME/out side COPY/app")
}

func TestVendoredWorkspace(t *testing.T) {
	h := newHome(t, modules+`echo 'package out' >'../out side/out.go'
		printf 'package app\nimport _ "out"\n' >app/app.go
		printf 'require out v0.0.0\nreplace out => "../../out side"\n' >>app/go.mod
		mv '../out side' ../out; sed -i.old 's/out side/out/' app/go.mod; go work init app; go work vendor; commit`)
	h.expect("HEAD", "repo/go.work", "go list -f '{{.Dir}}' out", "COPY/vendor/out")
}

func TestIgnoredVendorFolderIsOnlyForItsOwnRequirements(t *testing.T) {
	h := newHome(t, `echo vendor >.gitignore; echo 'module a' >go.mod; commit; echo 'go 1.26' >>go.mod; commit
		mkdir vendor; : >vendor/modules.txt`)
	h.expect("HEAD", "", "ls", "go.mod vendor")
	h.expect("HEAD^", "", "ls", "go.mod")
}
