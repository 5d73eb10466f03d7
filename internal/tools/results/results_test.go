package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestPageMatchesRawText(t *testing.T) {
	files, err := generate(os.DirFS("../../.."))
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile("../../../" + pageName)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(files[pageName], page) {
		t.Errorf("%s differs from the raw text: run scripts/results.sh", pageName)
	}
	if bytes.Contains(page, []byte(missing)) {
		t.Errorf("%s has a table or plot with no raw text", pageName)
	}
}

const peerRun = "BenchmarkPeer/workload=w/impl=peer 1 30 ns/op\nBenchmarkPeer/workload=w/impl=avx2 1 10 ns/op\n"

func tree(page string, raw ...string) fstest.MapFS {
	root := fstest.MapFS{pageName: {Data: []byte(page)}}
	for i, text := range raw {
		root[rawDir+"/"+string(rune('a'+i))+".txt"] = &fstest.MapFile{Data: []byte(text)}
	}
	return root
}

func TestOnlyBlocksAreRewritten(t *testing.T) {
	files, err := generate(tree("before\n<!-- table: peer -->\nstale\n<!-- end -->\nafter\n", peerRun))
	if err != nil {
		t.Fatal(err)
	}
	page := string(files[pageName])
	if !strings.HasPrefix(page, "before\n") || !strings.HasSuffix(page, "\nafter\n") ||
		strings.Contains(page, "stale") || !strings.Contains(page, "3.00×") {
		t.Errorf("got:\n%s", page)
	}
}

func TestRefusals(t *testing.T) {
	const block = "<!-- table: peer -->\n<!-- end -->\n"
	for want, root := range map[string]fstest.MapFS{
		"no raw text":         tree(block),
		"keep one run":        tree(block, peerRun, peerRun),
		"has no <!-- end -->": tree("<!-- table: peer -->\nprose that must not be lost\n"+block, peerRun),
		`no table "pier"`:     tree("<!-- table: pier -->\n<!-- end -->\n", peerRun),
	} {
		if _, err := generate(root); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestStudyNamesTheWinners(t *testing.T) {
	const usual, repeated = "BenchmarkFoldControl/shape=puzzle/dots=10/", "BenchmarkFoldControl/shape=puzzle/dots=10/repeat=1/"
	raw := strings.Repeat(usual+"impl=map 1 40 ns/op 50 B/op\n"+usual+"impl=sorted 1 20 ns/op 80 B/op\n"+usual+"impl=auto 1 10 ns/op 0 B/op\n"+
		repeated+"impl=map 1 50 ns/op 90 B/op\n"+repeated+"impl=sorted 1 100 ns/op 70 B/op\n"+repeated+"impl=auto 1 60 ns/op 0 B/op\n", 6)
	files, err := generate(tree("<!-- table: study-controls --><!-- end --><!-- table: study-controls-memory --><!-- end --><!-- plot: controls --><!-- end -->", raw))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"| sorted, 0.50 |", "| map, 1.20 |", "| puzzle, 10 dots | 5.0 | 8.0 | map |", "| puzzle, 10 dots, repeat 1 | 9.0 | 7.0 | sorted |", "controls.svg"} {
		if page := string(files[pageName]); !strings.Contains(page, want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
}
