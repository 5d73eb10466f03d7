package release

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var record = flag.String("record", "", "record this `commit` as a release")

// TestRecord writes a release's folder with that release's own command and scripts.
func TestRecord(t *testing.T) {
	if *record == "" {
		t.Skip("it runs only with -record COMMIT")
	}
	commit := strings.TrimSpace(mustRun(t, repository, "git", "rev-parse", "--short", *record+"^{commit}"))
	tree := t.TempDir()
	mustRun(t, repository, "git", "clone", "--quiet", ".", tree)
	mustRun(t, tree, "git", "checkout", "--quiet", commit)
	b := newBuild(t, tree)

	release := absolute(t, filepath.Join("testdata", commit))
	for _, puzzle := range puzzles {
		if err := os.MkdirAll(filepath.Join(release, puzzle), 0o777); err != nil {
			t.Fatal(err)
		}
		size := map[string]string{"fold": "--dots", "hex": "--steps"}[puzzle]
		for _, shape := range b.choices(t, "gen", puzzle, "--shape") {
			mustRun(t, release, b.foldhex, "gen", puzzle, size, "150", "--shape", shape, "--seed", "7", "-o", puzzle+"/"+shape+".txt")
		}
		// A wrong solver makes check and race exit with status 1. The tests notice a file that is missing.
		_, _, _ = run(release, b.foldhex, "check", puzzle, "--tier", "real", "--save", "failures", "--", "echo", "0", "0")
	}
	mustRun(t, release, b.foldhex, "gen", "fold", "--dots", "60", "--message", "HI", "--area", "1e9", "-o", "fold/message.txt")
	_, _, _ = run(release, b.foldhex, "race", "hex", "--steps", "1e3,1e5,1e6", "--rounds", "6", "--impl", "auto,axial", "--solver", "wrong=echo 0 0", "-o", "race.txt")
	mustRun(t, release, "bash", filepath.Join(tree, "scripts/bench.sh"), "--rounds", "6", "--benchtime", "1ms", "-o", "bench.txt", "FoldArea/dots=(100|10000)/.*impl=(sorted|bitset)")
	mustRun(t, tree, "go", "run", apidiff, "-m", "-w", filepath.Join(release, "api.export"), module)

	surface := strings.Join(b.surface(t, release), "\n") + "\n"
	if err := os.WriteFile(filepath.Join(release, "surface.txt"), []byte(surface), 0o666); err != nil {
		t.Fatal(err)
	}
}
