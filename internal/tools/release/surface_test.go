package release

import (
	"encoding/json"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A surface is what programs can rely on. It maps the name of each item, spelled as
// CHANGELOG.md must spell it, to the item's kind or, for a Go name, to its type:
//
//	foldhex gate --format        flag
//	foldhex gate --format json   choice
//	foldhex gate .results[].low  key
//	action input comment-key     input
//	paper.Answer.Part1           int64
type surface map[string]string

// The kinds of items other than Go names.
const (
	commandKind = "command"
	flagKind    = "flag"
	choiceKind  = "choice"
	keyKind     = "key"
)

// String returns the text of surface.txt.
func (s surface) String() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s)) {
		text.WriteString(name + "\t" + s[name] + "\n")
	}
	return text.String()
}

// promised returns the surface that a release's manual showed.
func promised(t *testing.T, release string) surface {
	s := surface{}
	for line := range strings.Lines(read(t, release, "surface.txt")) {
		name, kind, _ := strings.Cut(strings.TrimSpace(line), "\t")
		s[name] = kind
	}
	return s
}

// offered returns a build's commands, scripts and action, and the Go names that are wanted.
func (b build) offered(t *testing.T, wanted func(types.Object) bool) surface {
	s := goNames(loadPackages(t, b.tree), wanted)
	b.addCommands(t, s)
	b.addScripts(t, s)
	b.addAction(t, s)
	return s
}

// addAction adds the inputs and outputs of the GitHub action.
func (b build) addAction(t *testing.T, s surface) {
	section := regexp.MustCompile(`(?m)^(input|output)s:\n(?: .*\n)*`)
	member := regexp.MustCompile(`(?m)^  ([\w-]+):`)
	for _, list := range section.FindAllStringSubmatch(read(t, b.tree, "action.yml"), -1) {
		for _, name := range member.FindAllStringSubmatch(list[0], -1) {
			s["action "+list[1]+" "+name[1]] = list[1]
		}
	}
}

var flagInHelp = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+|-\w)\b`)

func flagsIn(help string) (flags []string) {
	for _, match := range flagInHelp.FindAllStringSubmatch(help, -1) {
		flags = append(flags, strings.Fields(match[1]+" "+match[2])...)
	}
	return flags
}

// addCommands adds a command, its flags with their choices, and the commands below it.
func (b build) addCommands(t *testing.T, s surface, path ...string) {
	name := strings.Join(append([]string{"foldhex"}, path...), " ")
	s[name] = commandKind
	help := mustRun(t, ".", slices.Concat([]string{b.foldhex}, path, []string{"--help"})...)
	_, flags, _ := strings.Cut(help, "\nFlags:\n")
	for _, flag := range flagsIn(flags) {
		s[name+" "+flag] = flagKind
		if flag == "--kernel" { // Its choices depend on the CPU.
			continue
		}
		for _, choice := range b.choices(t, append(path, flag)...) {
			s[name+" "+flag+" "+choice] = choiceKind
		}
	}
	_, list, _ := strings.Cut(help, "\nAvailable Commands:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	for line := range strings.Lines(list) {
		b.addCommands(t, s, append(path, strings.Fields(line)[0])...)
	}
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

// addScripts adds the scripts, with the flags that each both documents and accepts.
func (b build) addScripts(t *testing.T, s surface) {
	for _, script := range glob(t, b.tree, "scripts/*.sh") {
		help, _, _ := run(".", "bash", script, "--help")
		if help == "" { // The other scripts include it.
			continue
		}
		name := "scripts/" + filepath.Base(script)
		s[name] = commandKind
		for _, flag := range flagsIn(help) {
			if _, _, err := run(".", "bash", script, flag, "1", "--help"); err == nil {
				s[name+" "+flag] = flagKind
			}
		}
	}
}

// jsonCalls are run in a release's folder. A call that a build does not know yields no keys.
// The commands ab and bench print the objects of gate and report.
var jsonCalls = []struct{ command, args string }{
	{"fold", "--json fold/puzzle.txt"},
	{"hex", "--json hex/puzzle.txt"},
	{"gen fold", "--dots 900 --area 1e7 --message HI"},
	{"gen hex", "--steps 10"},
	{"report", "--format json race.txt"},
	{"report", "--format json bench.txt"},
	{"race hex", "--format json --steps 10 --rounds 1 --impl auto"},
	{"check hex", "--format json --tier corpus --corpus hex --roster roster/roster.toml --only plain"},
	{"gate", "--format json bench.txt bench.txt"},
	{"gate", "--format json race.txt race.txt"},
	{"gate", "--format json ab/old.txt ab/new.txt"},
}

// keys returns the JSON keys that a build prints when it runs on a release's files.
func (b build) keys(t *testing.T, release string) surface {
	s := surface{}
	for _, call := range jsonCalls {
		text, stderr, _ := run(release, append([]string{b.foldhex}, strings.Fields(call.command+" "+call.args)...)...)
		if strings.HasPrefix(call.command, "gen ") {
			text = stderr
		}
		var value any
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Logf("%s printed no JSON: %v\n%s", call, err, stderr)
		}
		s.addKeysOf(value, "foldhex "+call.command+" ")
	}
	return s
}

func (s surface) addKeysOf(value any, path string) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			s[path+"."+key] = keyKind
			s.addKeysOf(member, path+"."+key)
		}
	case []any:
		for _, element := range value {
			s.addKeysOf(element, path+"[]")
		}
	}
}
