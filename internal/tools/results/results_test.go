package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestPagesMatchRawText(t *testing.T) {
	files, err := generate(os.DirFS("../../.."))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range pages {
		page, err := os.ReadFile("../../../" + name)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(files[name], page) {
			t.Errorf("%s differs from the raw text: run scripts/results.sh", name)
		}
		if bytes.Contains(page, []byte(notMeasured)) {
			t.Errorf("%s has a table or plot with no raw text", name)
		}
	}
}

// tree returns a repository with the given RESULTS.md and files of raw text.
func tree(page string, raw map[string]string) fstest.MapFS {
	root := fstest.MapFS{pages[0]: {Data: []byte(page)}, pages[1]: {}, rawDir + "/full.txt": {Data: []byte("BenchmarkOther 1 1 ns/op\n")}}
	for name, text := range raw {
		root[rawDir+"/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return root
}

// pageOf returns a page that has one table, between two lines of prose.
func pageOf(t *testing.T, table string, raw map[string]string) string {
	t.Helper()
	files, err := generate(tree("before\n<!-- table: "+table+" -->\nstale\n<!-- end -->\nafter\n", raw))
	if err != nil {
		t.Fatal(err)
	}
	page := string(files[pages[0]])
	if !strings.HasPrefix(page, "before\n") || !strings.HasSuffix(page, "\nafter\n") || strings.Contains(page, "stale") {
		t.Fatalf("more or less than the block was rewritten:\n%s", page)
	}
	return page
}

// samples returns the raw text of one benchmark, with a round for each time.
func samples(caseName, impl string, times ...int) string {
	var text strings.Builder
	for round, time := range times {
		fmt.Fprintf(&text, "# round %d of test\nBenchmark%s/impl=%s 1 %d ns/op 800000 B/op\n", round, caseName, impl, time)
	}
	return text.String()
}

func steady(caseName, impl string, time int) string {
	return samples(caseName, impl, time, time, time, time, time, time, time, time)
}

func TestTables(t *testing.T) {
	const (
		walk   = "HexTechnique/shape=puzzle/steps=10000"
		dense  = "FoldArea/dots=1000/area=10000"
		sparse = "Fold/shape=sparse/dots=100000"
	)
	for _, test := range []struct{ name, table, suite, want string }{
		{"a gain", "hex-steps", steady(walk, "axial", 600) + steady(walk, "cube", 200), "| 3.00× (3.00–3.00) | – |"},
		{"a loss", "hex-steps", steady(walk, "axial", 200) + steady(walk, "cube", 600), "| 3.00× (3.00–3.00) slower |"},
		{"noise is no lead", "hex-steps", steady(walk, "axial", 600) + samples(walk, "cube", 300, 900, 400, 1000, 400, 500, 1100, 500), "| no lead |"},
		{
			"drift cancels round by round", "hex-steps",
			samples(walk, "axial", 150, 300, 450, 600, 750, 900, 1050, 1200) + samples(walk, "cube", 100, 200, 300, 400, 500, 600, 700, 800),
			"| 1.50× (1.50–1.50) |",
		},
		{"few samples are no lead", "hex-steps", samples(walk, "axial", 600) + samples(walk, "cube", 200), "| no lead |"},
		{
			"winners", "density",
			steady(dense, "hashset", 900) + steady(dense, "sorted", 404) + steady(dense, "bitset", 400) + steady(dense, "auto", 100),
			"| 10 | bitset ≈ sorted; 4.00× | – |",
		},
		{
			"a refusal", "shapes", steady(sparse, "map", 800) + steady(sparse, "sorted", 100) + "Benchmark" + sparse + "/impl=bitset 1 1 too-large\n",
			"| sparse | 800.0 ns | – | 8.00× (8.00–8.00) | too-large |",
		},
		{"bytes a dot", "memory", steady(sparse, "map", 800), "| sparse | 8 | – |"},
	} {
		if page := pageOf(t, test.table, map[string]string{"full.txt": test.suite}); !strings.Contains(page, test.want) {
			t.Errorf("%s: no %q in\n%s", test.name, test.want, page)
		}
	}
}

func TestAKernelIsComparedWithThePeerOfItsOwnRace(t *testing.T) {
	name := workloads[0].caseName()
	page := pageOf(t, "headline", map[string]string{
		"peer-avx512.txt": "date: 2020-01-01\n" + steady(name, peerName, 900) + steady(name, "avx512", 100) + steady(name, "avx2", 300),
		"peer-avx2.txt":   "date: 2020-01-02\n" + steady(name, peerName, 2000) + steady(name, "avx2", 500),
	})
	if want := "| 9.00× | 4.00× |"; !strings.Contains(page, want) {
		t.Errorf("no %q in\n%s", want, page)
	}
}

func TestRefusals(t *testing.T) {
	const block = "<!-- table: peer -->\n<!-- end -->\n"
	for want, root := range map[string]fstest.MapFS{
		"full.txt":            {},
		"impl=map: wrong":     tree(block, map[string]string{"full.txt": "BenchmarkFold/impl=map 1 1 wrong\n"}),
		"has no <!-- end -->": tree("<!-- table: peer -->\nprose that must not be lost\n"+block, nil),
		`no table "pier"`:     tree("<!-- table: pier -->\n<!-- end -->\n", nil),
	} {
		if _, err := generate(root); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}
