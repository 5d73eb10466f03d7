package release

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestGoNamesStay(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds apidiff")
	}
	for _, release := range releases(t) {
		// apidiff exits with status 0 whatever it finds.
		breaks := mustRun(t, repository, "go", "run", apidiff, "-m", "-incompatible", filepath.Join(release, "api.export"), module)
		if breaks != "" {
			t.Errorf("incompatible with %s:\n%s", filepath.Base(release), breaks)
		}
	}
}

func TestCommandsFlagsAndKeysStay(t *testing.T) {
	b := newBuild(t, repository)
	for _, release := range releases(t) {
		today := b.surface(t, release)
		for line := range strings.Lines(read(t, release, "surface.txt")) {
			if !slices.Contains(today, strings.TrimSpace(line)) {
				t.Errorf("lost since %s: %s", filepath.Base(release), line)
			}
		}
	}
}

// surface lists what a program can rely on, one item a line. It runs commands on a release's files.
func (b build) surface(t *testing.T, release string) []string {
	lines := slices.Concat(b.commands(t), b.scriptFlags(t), b.jsonKeys(t, release))
	slices.Sort(lines)
	return slices.Compact(lines)
}

var flagInHelp = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+|-\w)\b`)

func flagsIn(help string) (flags []string) {
	for _, match := range flagInHelp.FindAllStringSubmatch(help, -1) {
		flags = append(flags, strings.Fields(match[1]+" "+match[2])...)
	}
	return flags
}

// commands lists a command, its flags with their choices, and the commands below it.
func (b build) commands(t *testing.T, path ...string) []string {
	name := strings.Join(append([]string{"foldhex"}, path...), " ")
	lines := []string{"command: " + name}
	help := mustRun(t, ".", slices.Concat([]string{b.foldhex}, path, []string{"--help"})...)
	_, flags, _ := strings.Cut(help, "\nFlags:\n")
	for _, flag := range flagsIn(flags) {
		lines = append(lines, "flag: "+name+" "+flag)
		if flag == "--kernel" { // Its choices depend on the CPU.
			continue
		}
		for _, choice := range b.choices(t, append(path, flag)...) {
			lines = append(lines, "choice: "+name+" "+flag+" "+choice)
		}
	}
	_, list, _ := strings.Cut(help, "\nAvailable Commands:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	for line := range strings.Lines(list) {
		lines = append(lines, b.commands(t, append(path, strings.Fields(line)[0])...)...)
	}
	return lines
}

// choices returns the words that a shell would offer after args, unless they are file names.
func (b build) choices(t *testing.T, args ...string) []string {
	const noFiles = ":4\n" // cobra.ShellCompDirectiveNoFileComp
	offer := mustRun(t, ".", slices.Concat([]string{b.foldhex, "__completeNoDesc"}, args, []string{""})...)
	if words, ok := strings.CutSuffix(offer, noFiles); ok {
		return strings.Fields(words)
	}
	return nil
}

// scriptFlags lists the flags that a script both documents and accepts.
func (b build) scriptFlags(t *testing.T) (lines []string) {
	for _, script := range glob(t, b.tree, "scripts/*.sh") {
		help, _, _ := run(".", "bash", script, "--help")
		if help == "" { // The other scripts include it.
			continue
		}
		name := "scripts/" + filepath.Base(script)
		lines = append(lines, "command: "+name)
		for _, flag := range flagsIn(help) {
			if _, _, err := run(".", "bash", script, flag, "1", "--help"); err == nil {
				lines = append(lines, "flag: "+name+" "+flag)
			}
		}
	}
	return lines
}

// jsonCalls are run in a release's folder. A call that a build does not know yields no keys.
var jsonCalls = []string{
	"fold --json fold/puzzle.txt",
	"hex --json hex/puzzle.txt",
	"gen fold --dots 900 --area 1e7 --message HI",
	"gen hex --steps 10",
	"report --format json race.txt",
	"report --format json bench.txt",
	"race hex --format json --steps 10 --rounds 1 --impl auto",
	"gate --format json bench.txt bench.txt",
}

func (b build) jsonKeys(t *testing.T, release string) (lines []string) {
	for _, call := range jsonCalls {
		text, stderr, _ := run(release, append([]string{b.foldhex}, strings.Fields(call)...)...)
		if strings.HasPrefix(call, "gen ") {
			text = stderr
		}
		var value any
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Logf("%s printed no JSON: %v\n%s", call, err, stderr)
		}
		lines = append(lines, keyPaths("key: foldhex "+call+": ", value)...)
	}
	return lines
}

func keyPaths(prefix string, value any) (paths []string) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			paths = append(append(paths, prefix+"."+key), keyPaths(prefix+"."+key, member)...)
		}
	case []any:
		for _, element := range value {
			paths = append(paths, keyPaths(prefix+"[]", element)...)
		}
	}
	return paths
}
