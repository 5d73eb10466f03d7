package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// forEachCase runs test on each JSON file that matches a pattern.
func forEachCase[Want any](t *testing.T, pattern string, test func(t *testing.T, file string, want Want)) {
	files, err := filepath.Glob(filepath.Join("testdata", "cases", pattern))
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases match %s: %v", pattern, err)
	}
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			var want Want
			if err := json.Unmarshal(data, &want); err != nil {
				t.Fatal(err)
			}
			test(t, file, want)
		})
	}
}

// runInEveryFormat expects one status from a command in each format, and a text
// in its output or notes. It decodes the JSON format into got.
func runInEveryFormat(t *testing.T, args []string, status int, says string, got any) {
	t.Helper()
	for _, format := range []string{"text", "markdown", "csv", "json"} {
		var stdout, stderr strings.Builder
		gotStatus := run(t.Context(), append(args, "--format", format), strings.NewReader(""), &stdout, &stderr)
		if all := stdout.String() + stderr.String(); gotStatus != status || !strings.Contains(all, says) {
			t.Fatalf("%s: want status %d and %q, got %d and\n%s", format, status, says, gotStatus, all)
		}
		if format == "json" {
			if err := json.Unmarshal([]byte(stdout.String()), got); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestGateCases(t *testing.T) {
	type gateCase struct {
		Flags    []string
		Status   int
		Verdicts map[string]string // by "[PACKAGE] NAME [UNIT]"
		Says     string
	}
	forEachCase(t, "gate/*/want.json", func(t *testing.T, file string, want gateCase) {
		var got struct {
			Pass    bool
			Results []struct{ Package, Name, Unit, Verdict string }
		}
		dir := filepath.Dir(file)
		args := append([]string{"gate", filepath.Join(dir, "old.txt"), filepath.Join(dir, "new.txt")}, want.Flags...)
		runInEveryFormat(t, args, want.Status, want.Says, &got)
		if got.Pass != (want.Status == 0) {
			t.Errorf("pass is %v", got.Pass)
		}
		verdicts := map[string][]string{}
		for _, r := range got.Results {
			key := strings.TrimSuffix(r.Name+" "+r.Unit, " sec/op")
			verdicts[key] = append(verdicts[key], r.Verdict)
			verdicts[r.Package+" "+key] = []string{r.Verdict}
		}
		for key, verdict := range want.Verdicts {
			if !slices.Equal(verdicts[key], []string{verdict}) {
				t.Errorf("%s is %q, want %s", key, verdicts[key], verdict)
			}
		}
	})
}

func TestReportCases(t *testing.T) {
	type reportCase struct {
		Flags  []string
		Rivals [][]string
		Says   string
	}
	forEachCase(t, "report/*.json", func(t *testing.T, file string, want reportCase) {
		var got struct {
			Cases []struct {
				Entries []struct{ Benchmark, Status string }
			}
		}
		runInEveryFormat(t, append([]string{"report", strings.TrimSuffix(file, ".json") + ".txt"}, want.Flags...),
			0, want.Says, &got)
		var rivals [][]string
		for _, c := range got.Cases {
			var names []string
			for _, e := range c.Entries {
				if e.Status != "listed" {
					names = append(names, strings.TrimSuffix(e.Benchmark, "-2"))
				}
			}
			if slices.Sort(names); len(names) > 0 {
				rivals = append(rivals, names)
			}
		}
		if diff := cmp.Diff(want.Rivals, rivals, cmpopts.EquateEmpty()); diff != "" {
			t.Error(diff)
		}
	})
}
