//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// pageStep matches a step of the page: a file to save, commands, what those printed, or an edit of mine.go.
var pageStep = regexp.MustCompile("(?s)as `(?P<file>[a-z_.]+)`:\n\n```go\n(?P<content>.*?)```" +
	"|```sh\n(?P<commands>.*?)```|```text\n(?P<printed>.*?)```|Change `(?P<old>.*?)` to `(?P<new>.*?)`")

// TestYourImplementationPage follows the page from top to bottom in an empty folder.
func TestYourImplementationPage(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a module")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	clone, err := filepath.Abs(repository)
	must(err)
	page, err := os.ReadFile(filepath.Join(clone, "docs", "your-implementation.md"))
	must(err)
	module := t.TempDir()
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join(module, name))
		must(err)
		return string(text)
	}
	write := func(name, text string) { must(os.WriteFile(filepath.Join(module, name), []byte(text), 0o600)) }

	// The test judges no time, so one short round is enough. A profile needs real time, and another build.
	adapt := strings.NewReplacer("/path/to/foldhex", `"$CLONE"`, "--benchtime 30ms", "--benchtime 1x --rounds 1")
	full := os.Getenv("FOLDHEX_FULL") != ""
	var output string
	for _, match := range pageStep.FindAllStringSubmatch(string(page), -1) {
		part := func(name string) string { return match[pageStep.SubexpIndex(name)] }
		switch commands := part("commands"); {
		case part("file") != "":
			write(part("file"), part("content"))
		case part("old") != "":
			write("mine.go", strings.Replace(read("mine.go"), part("old"), part("new"), 1))
		case part("printed") != "":
			unindented := regexp.MustCompile(`(?m)^ +`).ReplaceAllString(output, "")
			if !strings.Contains(unindented, part("printed")) || strings.Contains(output, "split:") {
				t.Errorf("got\n%s\nwant a failure of bytes alone, with\n%s", output, part("printed"))
			}
		case full || !strings.Contains(commands, "--explain"):
			shell := exec.CommandContext(t.Context(), "sh", "-ec", adapt.Replace(commands)) // foldhex is on the PATH.
			shell.Dir = module
			shell.Env = append(os.Environ(), "CLONE="+clone, "GOWORK=", "GOFLAGS=", "FOLDHEX_BENCH_LARGE=")
			printed, err := shell.CombinedOutput()
			if shouldFail := commands == "go test\n"; (err != nil) != shouldFail {
				t.Fatalf("%s%v\n%s", commands, err, printed)
			}
			output += string(printed)
		}
	}
	for _, name := range []string{"split", "bytes", "auto"} {
		if !regexp.MustCompile(`(?m)^  ` + name + ` +[\d.]+ .?s\b`).MatchString(output) {
			t.Errorf("%s is not ranked:\n%s", name, output)
		}
		if !strings.Contains(read("ranking.svg"), ">"+name+"<") {
			t.Errorf("the plot has no bar for %s", name)
		}
	}
	if full && !strings.Contains(output, "mine.Split") {
		t.Errorf("no costliest functions:\n%s", output)
	}
}
