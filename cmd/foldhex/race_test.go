package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestDocumentedRoster runs the commands of docs/roster.md, the race with less work.
// One solver is linked anew for each input, so only a full run enters them all.
func TestDocumentedRoster(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	blocks := map[string][]string{}
	block := regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	for _, m := range block.FindAllStringSubmatch(read(repository+"/docs/roster.md"), -1) {
		blocks[m[1]] = append(blocks[m[1]], m[2])
	}
	if blocks["toml"][0] != read(repository+"/docs/roster/roster.toml") {
		t.Error("the page does not quote roster.toml")
	}
	for _, program := range []string{"awk", "python3", "go"} {
		if _, err := exec.LookPath(program); err != nil || testing.Short() {
			t.Skip("it builds and runs solvers in three languages:", err)
		}
	}
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "docs/roster"), os.DirFS(repository+"/docs/roster")); err != nil {
		t.Fatal(err)
	}
	expect := func(command, want string) {
		words := strings.Fields(command)
		cmd := exec.CommandContext(t.Context(), words[0], words[1:]...) // TestMain puts foldhex on the PATH.
		cmd.Dir = folder
		if got, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != statusFailed ||
			!strings.Contains(string(got), want) {
			t.Errorf("%s\nended with %v, and printed\n%s\nwant status 1 and\n%s", command, cmd.ProcessState, got, want)
		}
	}
	if os.Getenv("FOLDHEX_FULL") == "" {
		_, failure, _ := strings.Cut(blocks["text"][0], "4/5")
		expect(blocks["sh"][0]+" --only awk --only chessboard", failure)
		return
	}
	expect(blocks["sh"][0], blocks["text"][0])
	expect(blocks["sh"][1]+" --rounds 1 --steps 100,1000", "two scripts")
	for _, plot := range []string{read(filepath.Join(folder, "race.svg")), read(repository + "/docs/roster/race.svg")} {
		for _, name := range []string{"auto", "awk", "two scripts", "embedded"} {
			if !strings.Contains(plot, ">"+name+"<") {
				t.Errorf("a plot has no curve for %s", name)
			}
		}
	}
}
