//go:build unix

package bench_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// pageStep matches a file to save, with its name and content, or else a block of commands.
var pageStep = regexp.MustCompile("(?s)as `([a-z_.]+)`:\n\n```go\n(.*?)```|```sh\n(.*?)```")

// TestYourImplementationPage follows the page from top to bottom in an empty folder.
func TestYourImplementationPage(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the command and a module")
	}
	clone, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(filepath.Join(clone, "docs", "your-implementation.md"))
	if err != nil {
		t.Fatal(err)
	}
	bin, module := t.TempDir(), t.TempDir()
	shell := func(dir, script string) string {
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), "BIN="+bin, "PATH="+bin+":"+os.Getenv("PATH"), "CLONE="+clone, "GOWORK=", "GOFLAGS=", "FOLDHEX_BENCH_LARGE=")
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s%v\n%s", script, err, output)
		}
		return string(output)
	}
	shell(clone, `go build -o "$BIN" ./cmd/foldhex`)

	// The test judges no time, so one short round is enough.
	adapt := strings.NewReplacer("/path/to/foldhex", `"$CLONE"`, "--benchtime 30ms --rounds 10", "--benchtime 1x --rounds 1")
	var output strings.Builder
	for _, step := range pageStep.FindAllStringSubmatch(string(page), -1) {
		if name, content, commands := step[1], step[2], step[3]; name == "" {
			output.WriteString(shell(module, adapt.Replace(commands)))
		} else if err := os.WriteFile(filepath.Join(module, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for what, pattern := range map[string]string{
		"a passed test":           `(?m)^ok\s+example.com/mine`,
		"a rank beside auto":      `(?m)^Fold/shape=puzzle/dots=1000\n(.+\n)*(  mine .*\n(.+\n)*  auto |  auto .*\n(.+\n)*  mine )`,
		"the costliest functions": `mine\.Solve|mapassign|maps\.\(\*`,
	} {
		if !regexp.MustCompile(pattern).MatchString(output.String()) {
			t.Errorf("the commands do not show %s:\n%s", what, &output)
		}
	}
	if plot := shell(module, "cat scaling.svg"); !strings.Contains(plot, ">mine<") {
		t.Errorf("the plot has no curve for the reader's solver:\n%s", plot)
	}
}
