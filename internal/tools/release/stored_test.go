package release

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"
)

var puzzles = []string{"fold", "hex"}

// checkStoredFiles expects all that a release stored to open.
func (b build) checkStoredFiles(t *testing.T, release string) {
	for _, puzzle := range puzzles {
		b.checkRecipes(t, puzzle, filepath.Join(release, puzzle))
		b.checkAnswerFiles(t, puzzle, filepath.Join(release, puzzle))
		b.checkAnswerFiles(t, puzzle, filepath.Join(release, "failures", puzzle))
	}
	b.checkBenchmarkText(t, filepath.Join(release, "race.txt"))
	b.checkBenchmarkText(t, filepath.Join(release, "bench.txt"))
	had := promised(t, release)
	if had["foldhex ab -o"] != "" {
		b.checkPairedText(t, filepath.Join(release, "ab"))
	}
	if had["foldhex check hex --roster"] != "" {
		b.checkRoster(t, release)
	}
}

// checkRecipes runs the recipe in each answer file, and expects both files again, byte for byte.
func (b build) checkRecipes(t *testing.T, puzzle, dir string) {
	for _, answerFile := range glob(t, dir, "*.json") {
		var stored struct{ Recipe map[string]json.RawMessage }
		if err := json.Unmarshal([]byte(read(t, answerFile)), &stored); err != nil {
			t.Fatal(err)
		}
		args := []string{b.foldhex, "gen", puzzle, "-o", "again.txt"}
		for key, value := range stored.Recipe {
			args = append(args, "--"+key, strings.Trim(string(value), `"`))
		}
		scratch := t.TempDir()
		mustRun(t, scratch, args...)
		for _, extension := range []string{".txt", ".json"} {
			name := strings.TrimSuffix(answerFile, ".json") + extension
			if read(t, scratch, "again"+extension) != read(t, name) {
				t.Errorf("%q no longer gives %s", args[1:], name)
			}
		}
	}
}

// checkAnswerFiles expects check to accept a right solver on a folder, and to count every input in it.
func (b build) checkAnswerFiles(t *testing.T, puzzle, dir string) {
	out := mustRun(t, t.TempDir(), b.foldhex, "check", puzzle, "--tier", "corpus", "--corpus", dir,
		"--", b.foldhex, puzzle, "--json")
	if want := fmt.Sprintf("PASS: %d input", len(glob(t, dir, "*.json"))); !strings.Contains(out, want) {
		t.Errorf("check on %s does not say %q:\n%s", dir, want, out)
	}
}

// checkRoster expects every solver of a release's roster to pass on that release's walks.
func (b build) checkRoster(t *testing.T, release string) {
	roster := filepath.Join(release, "roster", "roster.toml")
	out := mustRun(t, t.TempDir(), b.foldhex, "check", "hex", "--roster", roster, "--format", "csv",
		"--tier", "corpus", "--corpus", filepath.Join(release, "hex"))
	if strings.Count(out, ",PASS,") != strings.Count(read(t, roster), "[[solver]]") {
		t.Errorf("not every solver of %s passes:\n%s", roster, out)
	}
}

// checkPairedText expects gate to find in the files of "ab -o" what ab itself found:
// the same samples, still in pairs, and the worsening that was planted.
func (b build) checkPairedText(t *testing.T, dir string) {
	findings := func(text string) map[string]string {
		var verdicts struct {
			Results []struct {
				Name, Unit, Verdict string
				Paired              bool
				Old, New            struct{ Samples int }
			}
		}
		if err := json.Unmarshal([]byte(text), &verdicts); err != nil {
			t.Fatal(err)
		}
		found := map[string]string{}
		for _, r := range verdicts.Results {
			found[r.Name+" "+r.Unit] = fmt.Sprintf("%d and %d samples, paired %t, worse %t",
				r.Old.Samples, r.New.Samples, r.Paired, r.Verdict == "worse")
		}
		return found
	}
	// The verdict is a failure, so the status is not checked.
	out, _, _ := run(dir, b.foldhex, "gate", "--units", "all", "--format", "json", "old.txt", "new.txt")
	got, want := findings(out), findings(read(t, dir, "verdicts.json"))
	if !strings.HasSuffix(want["Fill sec/op"], "paired true, worse true") || !maps.Equal(got, want) {
		t.Errorf("gate on %s:\n got %v\nwant %v", dir, got, want)
	}
}

// checkBenchmarkText expects report to show every benchmark of a file with all its times.
func (b build) checkBenchmarkText(t *testing.T, file string) {
	want := map[string]int{}
	for line := range strings.Lines(read(t, file)) {
		if fields := strings.Fields(line); len(fields) >= 4 && strings.HasPrefix(line, "Benchmark") {
			want[strings.TrimPrefix(fields[0], "Benchmark")] += strings.Count(line, " ns/op")
		}
	}
	var report struct {
		Cases []struct {
			Entries []struct {
				Benchmark string
				Metrics   []struct {
					Unit    string
					Samples int
				}
			}
		}
	}
	out := mustRun(t, ".", b.foldhex, "report", "--format", "json", file)
	if err := json.Unmarshal([]byte(out), &report); err != nil {
		t.Fatal(err)
	}
	got := map[string]int{}
	for _, c := range report.Cases {
		for _, entry := range c.Entries {
			got[entry.Benchmark] = 0
			for _, metric := range entry.Metrics {
				if metric.Unit == "sec/op" {
					got[entry.Benchmark] = metric.Samples
				}
			}
		}
	}
	if len(want) == 0 || !maps.Equal(got, want) {
		t.Errorf("times of each benchmark in %s:\n got %v\nwant %v", file, got, want)
	}
}
