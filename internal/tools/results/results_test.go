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
			t.Errorf("%s differs from the raw text or the source: run scripts/results.sh", name)
		}
		if bytes.Contains(page, []byte(notMeasured)) {
			t.Errorf("%s has a block with no raw text", name)
		}
	}
}

// tree returns a repository with the given RESULTS.md and files of raw text.
func tree(page string, raw map[string]string) fstest.MapFS {
	root := fstest.MapFS{
		pages[0]: {Data: []byte(page)}, pages[1]: {}, pages[2]: {},
		rawDir + "/full.txt": {Data: []byte("BenchmarkOther 1 1 ns/op\n")},
		rawDir + "/peer.txt": {Data: []byte("BenchmarkPeer 1 1 ns/op\n")},
		"hex/cube.go":        {Data: []byte("func f() {\n\tfor _, m := range moves {\n\t\tg(m)\n\t}\n}\n")},
	}
	for name, text := range raw {
		root[rawDir+"/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return root
}

// pageOf returns a page that has one block, between two lines of prose.
func pageOf(t *testing.T, marker string, raw map[string]string) string {
	t.Helper()
	files, err := generate(tree("before\n<!-- "+marker+" -->\nstale\n<!-- end -->\nafter\n", raw))
	if err != nil {
		t.Fatal(err)
	}
	page := string(files[pages[0]])
	if !strings.HasPrefix(page, "before\n") || !strings.HasSuffix(page, "\nafter\n") ||
		strings.Contains(page, "stale") {
		t.Fatalf("more or less than the block was rewritten:\n%s", page)
	}
	return page
}

// samples returns the raw text of one benchmark, with a round for each time.
func samples(caseName, impl string, times ...int) string {
	var text strings.Builder
	for round, time := range times {
		fmt.Fprintf(&text, "# round %d of test\nBenchmark%s/impl=%s 1 %d ns/op 800000 B/op\n", round, caseName, impl,
			time)
	}
	return text.String()
}

func steady(caseName, impl string, time int) string {
	return samples(caseName, impl, time, time, time, time, time, time, time, time)
}

func TestBlocks(t *testing.T) {
	const (
		walk    = "Hex/shape=puzzle/steps=10000"
		profile = "BenchmarkProfile/step=cube 1 95.8 percent\n"
		sparse  = "Fold/shape=sparse/dots=100000"
	)
	var density, large string
	for _, dots := range densityDots {
		for _, cells := range cellsPerDot {
			name := fmt.Sprintf("FoldArea/dots=%.0f/area=%.0f", dots, dots*cells)
			density += steady(name, "radix", 900) + steady(name, "hashset", 600) + steady(name, "bitset", int(cells))
		}
	}
	for job, figures := range map[string]string{"gen": "2e9 ns/op 524.288", "read": "1e8 ns/op 1",
		"solve": "3e8 ns/op 1"} {
		large += "BenchmarkLarge/shape=puzzle/job=" + job + " 1 " + figures + " MB/s\n"
	}
	trick := strings.ReplaceAll(steady("TrickWrap", "without", 500)+steady("TrickWrap", "with", 200), "impl", "trick")
	axial := profile + steady(walk, "axial", 600)
	for _, test := range []struct{ name, marker, suite, want string }{
		{"a gain", "step: cube", axial + steady(walk, "cube", 200), "600.0 ns → 200.0 ns, **3.00× (3.00–3.00)**"},
		{"the profile", "step: cube", axial + steady(walk, "cube", 200), "96% in `hex.(*AxialWalker).Walk`"},
		{"the code", "step: cube", axial + steady(walk, "cube", 200), "go\nfor _, m := range moves {\n\tg(m)\n}\n```"},
		{"a loss", "step: cube", axial + steady(walk, "cube", 1800), "3.00× (3.00–3.00) slower"},
		{"noise", "step: cube", axial + samples(walk, "cube", 300, 900, 400, 1000, 400, 500, 1100, 500), "no lead"},
		{"few samples", "step: cube", profile + samples(walk, "axial", 600) + samples(walk, "cube", 200), "no lead"},
		{"no samples", "step: cube", axial, notMeasured},
		{
			"drift cancels round by round", "step: cube",
			profile + samples(walk, "axial", 150, 300, 450, 600, 750, 900, 1050, 1200) +
				samples(walk, "cube", 100, 200, 300, 400, 500, 600, 700, 800),
			"1.50× (1.50–1.50)",
		},
		{"the faster set is the rival", "table: density", density, "| 300 | 2.00× |"},
		{
			"a refusal", "table: shapes", steady(sparse, "radix", 2e6) + "Benchmark" + sparse +
				"/impl=bitset 1 1 too-large\n",
			"| sparse | – | – | 20.0 | – | too-large |",
		},
		{"bytes a dot", "table: memory", steady("FoldAfterGC"+sparse[4:], "twomaps", 800), "| sparse | 8 | – |"},
		{"a large file", "table: large", large, "| 2.000 s, 500.0 MiB/s | 300.0 ms | 3.00× |"},
		{"a trick", "list: tricks", trick, "`Wrap` 2.50×."},
	} {
		if page := pageOf(t, test.marker, map[string]string{"full.txt": test.suite}); !strings.Contains(page,
			test.want) {
			t.Errorf("%s: no %q in\n%s", test.name, test.want, page)
		}
	}
}

func TestEachMeasuredKernelIsComparedWithThePeer(t *testing.T) {
	name := workloads[0].caseName()
	page := pageOf(t, "table: headline", map[string]string{
		peerFile: steady(name, peerName, 1200) + steady(name, "portable", 600) + steady(name, "avx2", 300),
	})
	for _, want := range []string{"| Workload | avx2 | portable |", "| 4.00× | 2.00× |"} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
}

func TestRefusals(t *testing.T) {
	const block = "<!-- table: peer -->\n<!-- end -->\n"
	for want, root := range map[string]fstest.MapFS{
		"full.txt":            {},
		"impl=map: wrong":     tree(block, map[string]string{"full.txt": "BenchmarkFold/impl=map 1 1 wrong\n"}),
		"has no <!-- end -->": tree("<!-- table: peer -->\nprose that must not be lost\n"+block, nil),
		"sparse/radix.go":     tree("<!-- step: digits -->\n<!-- end -->\n", nil),
		`no table "pier"`:     tree("<!-- table: pier -->\n<!-- end -->\n", nil),
	} {
		if _, err := generate(root); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}
