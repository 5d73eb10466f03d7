package main

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// A step is one idea of the ladder.
type step struct {
	// pkg has the benchmark parent, whose sub-benchmarks from and to do without and with the idea.
	pkg, parent, from, to string
	// costly is the function that stands out in the profile of from.
	costly string
	// The idea's code is the paragraph of file that starts with start.
	file, start string
}

const (
	sheet  = "Sheet/shape=puzzle/dots=1000"
	parser = "FoldParser/shape=puzzle/dots=1000"
)

var steps = map[string]step{
	"twomaps": {"sparse", sheet, "impl=map", "impl=twomaps", "runtime.mapassign_fast64",
		"sparse/twomaps.go", "for _, fold := range"},
	"sorted": {"sparse", sheet, "impl=twomaps", "impl=sorted", "runtime.mapassign_fast64",
		"sparse/sorted.go", "for i, d := range sheet.Dots"},
	"digits": {"sparse", "TrickDigits", "trick=without", "trick=with", "slices.Sort",
		"sparse/radix.go", "for _, k := range keys"},
	"tables": {"sparse", "TrickTables", "trick=without", "trick=with", "sparse.foldByArithmetic",
		"sparse/tables.go", "mask := uint64(1)<<xBits"},
	"bitset": {"dense", "Grid/shape=puzzle/dots=1000", "impl=radix", "impl=bitset", "sparse.sortDistinct",
		"dense/grid.go", "for i, word := range from"},
	"bytes": {"bench", parser, "parser=split", "parser=bytes", "bench_test.parseBySplitting",
		"bench/parser_bench_test.go", "for _, c := range text"},
	"words": {"bench", parser, "parser=bytes", "parser=words", "bench_test.parseBytes",
		"internal/solve/origami/simd/portable.go", "func joinFours"},
	"vectors": {"bench", parser, "parser=words", "parser=vectors", "simd.(*Batch).Parse",
		"internal/tools/asmgen/compress.go", "fourDigits := func"},
	"cube": {"bench", "Hex/shape=puzzle/steps=10000", "impl=axial", "impl=cube", "hex.(*AxialWalker).Walk",
		"hex/cube.go", "for _, m := range moves"},
	"packed": {"hex", "Walk/shape=puzzle/steps=10000", "impl=cube", "impl=packed", "hex.Cube.Distance",
		"hex/packed.go", "quad := &t["},
}

// step returns a step's profile, code, gain and command as Markdown.
func (d *data) step(name string) (string, error) {
	s := steps[name]
	from, to, profile := d.find(s.parent+"/"+s.from), d.find(s.parent+"/"+s.to), d.find("Profile/step="+name)
	source, err := fs.ReadFile(d.root, s.file)
	if err != nil {
		return "", err
	}
	code := paragraph(string(source), s.start)
	if code == "" {
		return "", fmt.Errorf("%s has no line that starts with %q", s.file, s.start)
	}
	if !timed(from) || !timed(to) || profile == nil {
		return notMeasured, nil
	}
	return fmt.Sprintf("Profile before: %.0f%% in `%s`. From [%s](../%s):\n\n```go\n%s```\n\n"+
		"%s → %s, **%s**: `go test -run=^$ -bench='%s$' ./%s`\n",
		median(profile, "percent"), s.costly, path.Base(s.file), s.file, code,
		timeCell(from), timeCell(to), gainCell(to, from, withInterval), s.parent, s.pkg), nil
}

// paragraph returns the lines of source from the first that starts with start,
// up to an empty line or the end of their block, without their indentation.
func paragraph(source, start string) string {
	first := regexp.MustCompile(`(?m)^(\t*)` + regexp.QuoteMeta(start)).FindStringSubmatchIndex(source)
	if first == nil {
		return ""
	}
	var code strings.Builder
	for line := range strings.Lines(source[first[0]:]) {
		rest, isInside := strings.CutPrefix(line, source[first[2]:first[3]])
		if !isInside || rest == "\n" {
			break
		}
		code.WriteString(rest)
	}
	return code.String()
}

// profile prints as benchmark text the share that each step's costly function has of its profile.
// It builds and profiles in dir.
func profile(ctx context.Context, dir string) error {
	for name, s := range steps {
		samples := filepath.Join(dir, "cpu")
		pattern := "^Benchmark" + strings.ReplaceAll(s.parent+"/"+s.from, "/", "$/") + "$"
		_, testErr := exec.CommandContext(ctx, "go", "test", "./"+s.pkg, "-run=^$", "-bench="+pattern,
			"-cpuprofile="+samples, "-o="+filepath.Join(dir, s.pkg)).Output()
		top, topErr := exec.CommandContext(ctx, "go", "tool", "pprof", "-top", "-cum", samples).Output()
		if err := cmp.Or(testErr, topErr); err != nil {
			return fmt.Errorf("profiling %s in %s: %w", pattern, s.pkg, err)
		}
		share := regexp.MustCompile(`(?m)([0-9.]+)%  \S*` + regexp.QuoteMeta(s.costly) + `($|[ \[])`).FindSubmatch(top)
		if share == nil {
			return fmt.Errorf("the profile of %s does not show %s", pattern, s.costly)
		}
		fmt.Printf("BenchmarkProfile/step=%s 1 %s percent\n", name, share[1])
	}
	return nil
}
