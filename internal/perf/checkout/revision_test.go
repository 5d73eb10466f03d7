//go:build unix

package checkout

import (
	"strings"
	"testing"
)

// In this history main is a, b, merge, c. The branch side is a, s1, s2 and was
// merged. HEAD is topic: a, b, t.
const branches = `c() { git commit -q --allow-empty -m $1; git tag -m $1 $1; }
c a; git switch -qc side; c s1; c s2; git switch -q main; c b; git merge -q side -m merge; c c
git switch -qc topic b; c t
git update-ref refs/remotes/origin/far a`

func TestResolve(t *testing.T) {
	h := newHome(t, branches)
	for name, want := range map[string]string{
		"main": "c", "main...": "b", "side...": "a", "side...main": "s2", ":/^s1": "s1", "b": "b", ".": "",
	} {
		if got := h.resolve(name); got.Subject != want {
			t.Errorf("%s is %q, want %q", name, got.Subject, want)
		}
	}
	fork, err := h.source().Resolve(t.Context(), "side...", h.resolve("main"))
	if want := "the fork point of side (" + h.resolve("s2").Short() + ")"; err != nil || fork.String() != want {
		t.Errorf("got %v, %v; want %s", fork, err, want)
	}
	for name, want := range map[string]string{
		"nowhere": "no such", "--all": "no such", "": "no such", "HEAD:": "no such", "^main": "no such",
		"a..b": "no such", "x...": "no such", "far": "origin/far",
	} {
		got, err := h.source().Resolve(t.Context(), name, Revision{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is %v, %v", name, got, err)
		}
	}
}

func TestFirstParents(t *testing.T) {
	h := newHome(t, branches)
	for _, c := range [][3]string{
		{"a", "main", "a b merge c "}, {"s1", "main", "s1 merge c "}, {"b", ".", "b t  "}, {"b", "b", "b "},
		{"main", ".", ""}, {"c", "a", ""},
	} {
		line, err := h.source().FirstParents(t.Context(), h.resolve(c[0]), h.resolve(c[1]))
		var got strings.Builder
		for _, revision := range line {
			got.WriteString(revision.Subject + " ")
		}
		if got.String() != c[2] || (err != nil) != (c[2] == "") {
			t.Errorf("from %s to %s: got %q, %v; want %q", c[0], c[1], &got, err, c[2])
		}
	}
}

func TestDiverged(t *testing.T) {
	h := newHome(t, branches)
	expect := func(base string, want bool) {
		t.Helper()
		if got := h.source().Diverged(t.Context(), h.resolve(base), Revision{}); got != want {
			t.Errorf("%s: got %v", base, got)
		}
	}
	expect("b", false)
	expect("main", true)

	h.shell(h.dir, `mv repo full; git clone -q --depth 1 "file://$PWD/full" repo
		git -C repo fetch -q --depth 1 origin tag a`)
	expect("a", false)
	h.expect("a", "", "git log --format=%s", "a")
}
