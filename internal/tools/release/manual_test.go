package release

import (
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A manual is the text of a tree's README and of its pages under docs.
type manual string

func readManual(t *testing.T, tree string) manual {
	text := read(t, tree, "README.md")
	for _, page := range glob(t, tree, "docs/*.md") {
		text += read(t, page)
	}
	return manual(text)
}

// shown returns what a build promises: all that --help and action.yml
// list, and the Go names and JSON keys that its manual shows.
func (b build) shown(t *testing.T, release string) surface {
	m := readManual(t, b.tree)
	s := b.offered(t, m.showsGoName)
	for name, kind := range b.keys(t, release) {
		if m.showsKey(name) {
			s[name] = kind
		}
	}
	return s
}

func (m manual) hasWord(word string) bool {
	return regexp.MustCompile(`(^|[^\w-])` + regexp.QuoteMeta(word) + `($|[^\w-])`).MatchString(string(m))
}

// showsGoName reports whether the manual names object, or sends its reader to "go doc" for object's whole package.
func (m manual) showsGoName(object types.Object) bool {
	path := object.Pkg().Path()
	return m.hasWord(object.Pkg().Name()+"."+object.Name()) ||
		strings.Contains(string(m), "`go doc "+path+"`") ||
		strings.Contains(string(m), "`go doc ."+strings.TrimPrefix(path, module)+"`")
}

// showsKey reports whether every key on a path stands in the manual, as code or in an example of JSON.
func (m manual) showsKey(name string) bool {
	return !slices.ContainsFunc(strings.Split(strings.ReplaceAll(name, "[]", ""), ".")[1:], func(key string) bool {
		key = regexp.QuoteMeta(key)
		return !regexp.MustCompile("`([\\w\\[\\]]*\\.)*" + key + "[`.\\[]|\"" + key + "\":").MatchString(string(m))
	})
}

func TestGuardedKeysAreDocumented(t *testing.T) {
	m := readManual(t, repository)
	for _, release := range releases(t) {
		excused := excusedSince(t, release)
		for name, kind := range promised(t, release) {
			if kind == keyKind && !m.showsKey(name) && !slices.Contains(excused, name) && !isBelow(name, excused) {
				t.Errorf("the manual of %s showed %s, and today's does not", filepath.Base(release), name)
			}
		}
	}
}

func TestManualShows(t *testing.T) {
	const m manual = "Call `paper.NewAnswer`, or see `go doc ./bench`. Give `--max-memory`. " +
		"The keys are `results[]` and `low`, as in {\"pass\": true}."
	goName := func(pkg, name string) bool {
		return m.showsGoName(types.NewVar(0, types.NewPackage(module+"/"+pkg, pkg), name, nil))
	}
	if !goName("paper", "NewAnswer") || !goName("bench", "TestHex") || !m.hasWord("--max-memory") ||
		!m.showsKey("gate .results[].low") || !m.showsKey("gate .pass") {
		t.Error("something that the manual shows is not guarded")
	}
	if goName("paper", "New") || goName("hex", "Auto") || m.hasWord("--max") ||
		m.showsKey("gate .cases[].low") || m.showsKey("gate .keys") {
		t.Error("something that the manual does not show is guarded")
	}
}
