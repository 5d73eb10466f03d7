package main

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// Every run pays for the initialisation of all that the program links, and a user
// with a real input waits for little else.

func TestLinksNothingHeavy(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
	list, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(list), "github.com/spf13/cobra\n") {
		t.Fatalf("go list: %v\n%s", err, list)
	}
	heavy := regexp.MustCompile(`(?m)^(net/http|crypto|encoding/gob|encoding/xml|html/template|` +
		`go/build|go/types|runtime/metrics|testing|` +
		`github.com/google/pprof/profile|golang.org/x/text/(language|message)|gonum.org/v1/plot)$`)
	if linked := heavy.FindAllString(string(list), -1); linked != nil {
		t.Errorf("the program links %q", linked)
	}
}

func TestOurPackagesInitialiseLittle(t *testing.T) {
	const maxBytes = 3000 // Compiling a typical regular expression takes more.
	cmd := exec.CommandContext(t.Context(), "foldhex", "--version")
	cmd.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := cmd.CombinedOutput()
	inits := regexp.MustCompile(`(?m)^init (\S+) .* (\d+) bytes, \d+ allocs$`).FindAllStringSubmatch(string(trace), -1)
	if err != nil || inits == nil {
		t.Fatalf("%v\n%s", err, trace)
	}
	for _, init := range inits {
		// In a test binary, cmd/foldhex includes the tests' own variables.
		ours := strings.HasPrefix(init[1], "github.com/foldhex/") && !strings.HasSuffix(init[1], "/cmd/foldhex")
		if n, _ := strconv.Atoi(init[2]); ours && n > maxBytes {
			t.Errorf("%s allocates %d bytes before main; use sync.OnceValue", init[1], n)
		}
	}
}

func TestBuildsOnlyTheCalledCommand(t *testing.T) {
	for _, c := range commands {
		if built := newRootCommand(c.name, "--help").Commands(); len(built) != 1 || built[0].Name() != c.name {
			t.Errorf("%s: built %d commands, the first of them %s", c.name, len(built), built[0].Name())
		}
	}
}
