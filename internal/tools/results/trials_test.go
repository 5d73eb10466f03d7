package main

import (
	"regexp"
	"testing"
	"testing/fstest"
)

func TestTrialsCountMissesAndFalseAlarms(t *testing.T) {
	root := tree("<!-- table: ab-trials -->\n<!-- end -->\n", nil)
	root[rawDir+"/trials/all.txt"] = &fstest.MapFile{Data: []byte(`
BenchmarkTime/planted=Hash 1 1 hits 3 unchanged 0 alarms 40 seconds
BenchmarkTime/planted=Sort 1 0 hits 3 unchanged 1 alarms 50 seconds
BenchmarkTime/planted=Hash 1 1 hits 3 unchanged 0 alarms 90 seconds
BenchmarkGoTest 1 100 seconds
BenchmarkCost/case=near 1 1 hits -45 change -50 go-test-change
BenchmarkCost/case=far 1 1 hits 70 change 100 go-test-change
BenchmarkCost/case=failed 1 1 hits
`)}
	files, err := generate(root)
	want := regexp.MustCompile(`(?s)more work.*\| 2 of 3 .*\| 0\.50 .*relinked.*\| 1 of 9 .*` +
		`verdict \| 3 of 3 .*shows \| 1 of 2 `)
	if err != nil || !want.Match(files[pages[0]]) {
		t.Errorf("%v:\n%s", err, files[pages[0]])
	}
}
