//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestBisect(t *testing.T) {
	r := newRepo(t)
	code := func(parse, encode int) {
		r.write("code.go", fmt.Sprintf(`package m
var kept *[4]*int
func Parse() { for range %d { kept = new([4]*int) } }
func Encode() { for range %d { kept = new([4]*int) } }
`, parse, encode))
	}
	benchmark := func(body string) {
		r.write("code_test.go", "package m\nimport \"testing\"\nfunc BenchmarkWork(b *testing.B) { for range b.N { "+body+" } }\n")
	}
	r.write("go.mod", "module example.com/m\ngo 1.24\n")
	code(4, 4)
	r.commit("Start without a benchmark")
	code(6, 4)
	r.commit("Parse more")
	benchmark("Parse()")
	r.commit("Add a light benchmark")
	r.write("code.go", "package m\nbroken")
	r.commit("Break the build")
	code(6, 9)
	r.commit("Mend the build")
	benchmark("Parse(); Encode()")
	r.write("young.go", "package m\nvar Young int\n")
	r.write("young_test.go", "package m\nvar _ = Young\n")
	r.commit("Make the benchmark heavier")
	r.write("code.go", "an edit that is not committed")
	hashes, before := strings.Fields(r.shell("git rev-list --reverse HEAD")), r.state()

	bisect := slices.Clip(strings.Fields("foldhex bisect --bench Work --units allocs/op --benchtime 100x --rounds 2 --format json --good"))
	var got struct {
		Culprits []struct {
			Commit, Subject string
			Change          float64
			Candidates      []string
			Causes          []struct{ Function string }
		}
	}
	text := r.expect(0, "stepping over "+hashes[3][:7], append(bisect, hashes[0])...)
	if err := json.Unmarshal([]byte(text), &got); err != nil || len(got.Culprits) != 2 {
		t.Fatalf("%v\n%s", err, text)
	}
	for i, want := range []struct {
		commit, function string
		change           int
		candidates       []string
	}{{hashes[1], "example.com/m.Parse", 25, nil}, {hashes[4], "example.com/m.Encode", 50, hashes[3:5]}} {
		c := got.Culprits[i]
		if c.Commit != want.commit || int(c.Change+0.5) != want.change || !slices.Equal(c.Candidates, want.candidates) || len(c.Causes) != 1 || c.Causes[0].Function != want.function {
			t.Errorf("got %+v, want %+v", c, want)
		}
	}

	r.expect(1, `"not-worse"`, append(bisect, hashes[1], "--bad", hashes[2])...)
	r.expect(1, "does not build", append(bisect, hashes[3])...)
	r.expect(1, "not an ancestor", append(bisect, "HEAD", "--bad", "HEAD^")...)
	r.expect(2, "needs --good and --bench", "foldhex", "bisect", "--good", "HEAD^")
	if r.state() != before {
		t.Error("the checkout has changed")
	}
}
