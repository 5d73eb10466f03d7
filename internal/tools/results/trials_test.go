package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTrialsCountMissesAndFalseAlarms(t *testing.T) {
	root := tree("<!-- table: ab-trials -->\n<!-- end -->\n", nil)
	run := func(folder string, hash, sort int) {
		for name, times := range map[string][]any{"old": {100, 100}, "new": {hash, sort}} {
			text := "pairing: x\n" + strings.Repeat(fmt.Sprintf("BenchmarkHash 1 %d ns/op\nBenchmarkSort 1 %d ns/op\n", times...), 20)
			root[rawDir+"/ab/"+folder+"/"+name+".txt"] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	run("time/1-Hash", 110, 100)
	run("time/2-Sort", 110, 100)
	run("time/3-Sort", 100, 110)
	run("allocation/1-Hash", 110, 100)
	files, err := generate(root)
	want := regexp.MustCompile(`(?s)more work.*in 2 of 3 runs.*relinked.*1 of 4 called.*interval.*allocation.*in 0 of 1 runs`)
	if err != nil || !want.Match(files[pages[0]]) {
		t.Errorf("%v:\n%s", err, files[pages[0]])
	}
}
