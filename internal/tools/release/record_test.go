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
	if _, err := os.Stat(release); err != nil { // What a release once stored is never written again.
		b.storePuzzleFiles(t, release)
		b.storePairedText(t, filepath.Join(release, "ab"))
		write(t, filepath.Join(release, "roster", "roster.toml"), roster)
		b.checkRoster(t, release)
	}
	write(t, filepath.Join(release, "surface.txt"), b.shown(t, release).String())
}

func (b build) storePuzzleFiles(t *testing.T, release string) {
	for _, puzzle := range puzzles {
		if err := os.MkdirAll(filepath.Join(release, puzzle), 0o777); err != nil {
			t.Fatal(err)
		}
		size := map[string]string{"fold": "--dots", "hex": "--steps"}[puzzle]
		for _, shape := range b.choices(t, "gen", puzzle, "--shape") {
			mustRun(t, release, b.foldhex, "gen", puzzle, size, "150", "--shape", shape, "--seed", "7",
				"-o", puzzle+"/"+shape+".txt")
		}
		// A wrong solver makes check and race exit with status 1. The tests notice a file that is missing.
		_, _, _ = run(release, b.foldhex, "check", puzzle, "--tier", "real", "--save", "failures",
			"--", "echo", "0", "0")
	}
	mustRun(t, release, b.foldhex, "gen", "fold", "--dots", "60", "--message", "HI", "--area", "1e9",
		"-o", "fold/message.txt")
	_, _, _ = run(release, b.foldhex, "race", "hex", "--steps", "1e3,1e5,1e6", "--rounds", "6", "--impl", "auto,axial",
		"--solver", "wrong=echo 0 0", "-o", "race.txt")
	mustRun(t, release, "bash", filepath.Join(b.tree, "scripts/bench.sh"), "--rounds", "6", "--benchtime", "1ms",
		"-o", "bench.txt", "FoldArea/dots=(100|10000)/.*impl=(sorted|bitset)")
}

// storePairedText runs ab on a benchmark whose buffer has grown a hundredfold.
func (b build) storePairedText(t *testing.T, dir string) {
	const benchmark = `package subject

import "testing"

var sink []byte

func BenchmarkFill(b *testing.B) {
	for b.Loop() {
		sink = make([]byte, size)
	}
}
`
	subject := t.TempDir()
	write(t, filepath.Join(subject, "go.mod"), "module example.com/subject\n\ngo 1.24\n")
	write(t, filepath.Join(subject, "fill_test.go"), benchmark)
	write(t, filepath.Join(subject, "size.go"), "package subject\n\nconst size = 64\n")
	mustRun(t, subject, "git", "init", "--quiet")
	mustRun(t, subject, "git", "add", ".")
	mustRun(t, subject, "git", "-c", "user.name=test", "-c", "user.email=test@example.com",
		"commit", "--quiet", "-m", "Start")
	write(t, filepath.Join(subject, "size.go"), "package subject\n\nconst size = 6400\n")
	verdicts, _, _ := run(subject, b.foldhex, "ab", "--rounds", "12", "--benchtime", "5ms",
		"--format", "json", "-o", dir)
	write(t, filepath.Join(dir, "verdicts.json"), verdicts)
	b.checkPairedText(t, dir)
}

// roster uses every key that a roster can have.
const roster = `[[solver]]
name = "plain"
puzzle = "hex"
run = "foldhex hex {}"

[[solver]]
name = "two programs"
dir = "."
input-name = "in/walk.txt"
part1 = "foldhex hex in/walk.txt"
part2 = "foldhex hex in/walk.txt"

[[solver]]
name = "one part"
part = 2
extract = '"part2":(\d+)'
run = "foldhex hex --json"

[[solver]]
name = "embedded"
embeds = "input.txt"
build = "cp input.txt compiled.txt"
run = "foldhex hex compiled.txt"

[[solver]]
name = "self-timed"
self-timed = true
run = """sh -c 'while read -r path; do echo 1 $(foldhex hex "$path" | cut -d: -f2); done'"""
`
