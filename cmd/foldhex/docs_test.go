package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const repository = "../.."

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	localLink    = regexp.MustCompile(`\]\(([^):#]+)[)#]`)
)

func eachPage(t *testing.T, test func(t *testing.T, name, text string)) {
	pages, err := filepath.Glob(repository + "/docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	for _, name := range append(pages, repository+"/README.md", repository+"/RESULTS.md") {
		t.Run(filepath.Base(name), func(t *testing.T) {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			test(t, name, string(text))
		})
	}
}

// TestDocumentedCommands runs each page's console blocks in a copy of the samples,
// and compares what they print. A line "..." stands for any lines.
func TestDocumentedCommands(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	eachPage(t, func(t *testing.T, _, text string) {
		folder := t.TempDir()
		if err := os.CopyFS(folder, os.DirFS(repository+"/inputs/samples")); err != nil {
			t.Fatal(err)
		}
		for _, block := range consoleBlock.FindAllStringSubmatch(text, -1) {
			for _, example := range prompt.Split(block[1], -1)[1:] {
				command, want, _ := strings.Cut(example, "\n")
				shell := exec.CommandContext(t.Context(), "bash", "-c", command) // TestMain puts foldhex on the PATH.
				shell.Dir = folder
				var stderr strings.Builder
				shell.Stderr = &stderr
				got, err := shell.Output()
				pattern := strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`+"\n", `(?:.*\n)*`)
				// A command that shows no output has only its status to be judged by.
				if !regexp.MustCompile("^"+pattern+"$").Match(got) || err != nil && len(got) == 0 {
					t.Errorf("$ %s\n%s%s%v; want:\n%s", command, got, &stderr, err, want)
				}
			}
		}
	})
}

func TestDocumentedLinks(t *testing.T) {
	eachPage(t, func(t *testing.T, name, text string) {
		for _, link := range localLink.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(name), link[1])); err != nil {
				t.Error(err)
			}
		}
	})
}
