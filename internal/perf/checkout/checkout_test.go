//go:build unix

package checkout

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A home is a folder with a checkout in "repo", and room for neighbours.
type home struct {
	*testing.T
	dir string
}

const gitSetUp = `git() { command git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false -c protocol.file.allow=always "$@"; }
commit() { git add -A && git commit -qm test; }
`

func newHome(t *testing.T, script string) home {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	h := home{t, withoutLinks(t.TempDir())}
	h.shell(h.dir, "git init -q repo; cd repo\n"+script)
	return h
}

func (h home) shell(dir, script string) string {
	h.Helper()
	cmd := exec.CommandContext(h.Context(), "sh", "-ec", gitSetUp+script)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		h.Fatalf("%s: %v\n%s", script, err, output)
	}
	return strings.Join(strings.Fields(string(output)), " ")
}

// expect copies a revision, and runs a script in the copy with GOWORK set. No file at home may change.
func (h home) expect(revision, workspace, script, want string) *Copy {
	h.Helper()
	const state = "find . -type f -exec cksum {} + | sort"
	before := h.shell(h.dir, state)
	source, err := Find(h.Context(), filepath.Join(h.dir, "repo"))
	if err != nil {
		h.Fatal(err)
	}
	commit, err := source.Resolve(h.Context(), revision)
	if err != nil {
		h.Fatal(err)
	}
	files, err := source.Copy(h.Context(), commit, filepath.Join(withoutLinks(h.TempDir()), "copy"))
	if err != nil {
		h.Fatal(err)
	}
	if workspace != "" {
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
		echo old >edited; echo old >deleted; echo old >'a b'; echo 'edited export-ignore' >.gitattributes; echo 'made*' >.gitignore; commit
		echo new >edited; rm deleted; echo new >untracked; mkdir made; echo made >made/code.go`)
	const list = "grep -r . * | sort; echo changed >made/code.go"
	if files := h.expect("HEAD", "", list, "a b:old deleted:old edited:old made/code.go:made"); len(files.Borrowed) != 1 {
		t.Errorf("borrowed %v", files.Borrowed)
	}
	h.expect(WorkingTree, "", list, "a b:old edited:new made/code.go:made untracked:new")
}

func TestLargeIgnoredFilesAreLinked(t *testing.T) {
	h := newHome(t, "echo corpus >.gitignore; commit; mkdir corpus; : >corpus/big")
	if err := os.Truncate(filepath.Join(h.dir, "repo/corpus/big"), maxIgnoredBytes+1); err != nil {
		t.Fatal(err)
	}
	h.expect("HEAD", "", "readlink corpus", "HOME/repo/corpus")
}

func TestSubmodules(t *testing.T) {
	h := newHome(t, `(git init -q ../lib; cd ../lib; echo old >file; commit)
		git submodule add -q ../lib lib; commit; echo new >lib/file`)
	h.expect("HEAD", "", "cat lib/file", "old")
	h.expect(WorkingTree, "", "cat lib/file", "new")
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
		h.expect(revision, "", "cd app; go list -m -f '{{.Dir}}' in out absolute around; readlink ../leaves; readlink ../returns",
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

func TestNoSuchRevision(t *testing.T) {
	h := newHome(t, ": >file; commit")
	for _, revision := range []string{"nowhere", "--all", "", "HEAD:file"} {
		if commit, err := (Checkout{filepath.Join(h.dir, "repo")}).Resolve(t.Context(), revision); err == nil {
			t.Errorf("%q is %s", revision, commit)
		}
	}
}
