package gotest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/perf/filetree"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// A flag is a flag of the go command whose value needs work, without its dashes.
type flag struct{ name, value string }

func (f flag) String() string { return "-" + f.name + "=" + f.value }

// isMode reports whether the flag is a -pgo that names no file.
func (f flag) isMode() bool { return f.name == "pgo" && (f.value == "auto" || f.value == "off") }

// readFlags sorts the flags of GOFLAGS into those for the build and those for the
// test binary. The go command reads GOFLAGS too, and a later argument overrides it.
func (t *Toolchain) readFlags(goflags string) (err error) {
	var others []flag
	defaults := map[string]string{}
	for _, field := range splitQuoted(goflags) {
		name, value, hasValue := strings.Cut(strings.TrimLeft(field, "-"), "=")
		if !hasValue {
			value = "true"
		}
		switch name = strings.TrimPrefix(name, "test."); name {
		case "bench", "skip", "benchtime", "cpu", "exec":
			defaults[name] = value
		case "short", "v", "parallel", "memprofilerate":
			t.testArgs = append(t.testArgs, flag{"test." + name, value}.String())
		default:
			others = append(others, flag{name, value})
		}
	}
	for i, arg := range t.Flags {
		name, value, hasValue := strings.Cut(arg, "=")
		if !hasValue && i+1 < len(t.Flags) {
			value = t.Flags[i+1]
		}
		if strings.HasPrefix(name, "-") {
			others = append(others, flag{strings.TrimLeft(name, "-"), value})
		}
	}
	if t.Short {
		t.testArgs = append(t.testArgs, "-test.short")
	}
	t.Bench, t.Skip = cmp.Or(t.Bench, defaults["bench"], "."), cmp.Or(t.Skip, defaults["skip"])
	t.launcher = splitQuoted(defaults["exec"])
	if t.Length, err = ParseBenchtime(cmp.Or(t.Benchtime, defaults["benchtime"], "1s")); err == nil {
		t.cpus, err = ParseCPU(cmp.Or(t.CPU, defaults["cpu"]))
	}
	if err != nil {
		return fmt.Errorf("GOFLAGS: %w", err)
	}
	return t.keepBuildFlags(others)
}

// keepBuildFlags records the flags whose values need work, and gives absolute paths to those that name a file.
func (t *Toolchain) keepBuildFlags(flags []flag) (err error) {
	for _, f := range flags {
		switch {
		case !slices.Contains([]string{"gcflags", "asmflags", "ldflags", "pgo", "modfile", "overlay"}, f.name):
			continue
		case f.value == "", f.isMode():
		case f.name == "pgo", f.name == "modfile":
			f.value = t.locate(f.value)
		case f.name == "overlay":
			if f.value, err = t.relocateOverlay(t.locate(f.value)); err != nil {
				return fmt.Errorf("-overlay: %w", err)
			}
		}
		t.buildFlags = append(t.buildFlags, f)
	}
	return nil
}

// splitQuoted splits a list of flags as the go command does. Quotes count only
// around a whole field, and a backslash has no meaning.
func splitQuoted(text string) []string {
	matches := regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`).FindAllStringSubmatch(text, -1)
	return lists.Each(matches, func(match []string) string { return cmp.Or(match[1:]...) })
}

// A Benchtime is a value of go test's -benchtime: a time, or else a count of iterations.
type Benchtime struct {
	Time  time.Duration
	Count int
}

func (b Benchtime) String() string {
	if b.Count > 0 {
		return strconv.Itoa(b.Count) + "x"
	}
	return b.Time.String()
}

// ParseBenchtime reads a value such as "50ms" or "10x".
func ParseBenchtime(text string) (b Benchtime, err error) {
	if count, ok := strings.CutSuffix(text, "x"); ok {
		b.Count, err = strconv.Atoi(count)
	} else {
		b.Time, err = time.ParseDuration(text)
	}
	if err != nil || b.Count <= 0 && b.Time <= 0 {
		return b, fmt.Errorf("-benchtime takes a time such as 50ms or a count such as 10x, found %q", text)
	}
	return b, nil
}

// ParseCPU reads a list of values for GOMAXPROCS. An empty list gives 0, for the default.
func ParseCPU(list string) (cpus []int, err error) {
	for field := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		n, err := strconv.Atoi(field)
		if err != nil || n < 1 {
			return nil, fmt.Errorf("-cpu takes a list of counts such as 1,4, found %q", list)
		}
		cpus = append(cpus, n)
	}
	if cpus == nil {
		cpus = []int{0}
	}
	return cpus, nil
}

// linkArgs returns the build flags for one package, with more flags for the linker.
func (t *Toolchain) linkArgs(linker string) []string {
	args := append(slices.Clone(t.Flags), "-ldflags="+linker)
	for _, f := range t.buildFlags {
		if f.name == "ldflags" {
			f.value += " " + linker // The go command does not merge these: the last that matches wins.
		}
		args = append(args, f.String())
		// With no pattern before it, such a value holds for every package on the command
		// line. Packages are built one at a time here, so the others must be named.
		value := strings.TrimSpace(f.value)
		if hasPattern := value != "" && value[0] != '-'; !hasPattern && (f.name == "gcflags" || f.name == "asmflags") {
			for _, importPath := range t.commandLine {
				args = append(args, flag{f.name, importPath + "=" + value}.String())
			}
		}
	}
	return args
}

// HidesCode returns a build flag under which the compiler's listing cannot be had, or
// does not show all that can differ between two copies. It returns "" if there is none.
func (t *Toolchain) HidesCode() string {
	for _, f := range t.buildFlags {
		if f.name != "ldflags" && !f.isMode() {
			return "-" + f.name
		}
	}
	return ""
}

// locate prefers this build's own version of a file. An old revision may have none.
func (t *Toolchain) locate(path string) string {
	path = filetree.Resolve(t.Copy.From, path)
	if _, err := os.Stat(t.Copy.Path(path)); err != nil {
		return path
	}
	return t.Copy.Path(path)
}

// relocateOverlay writes an overlay that replaces the files of this build, and returns its name.
func (t *Toolchain) relocateOverlay(name string) (string, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return "", err
	}
	var given, relocated struct{ Replace map[string]string }
	if err := json.Unmarshal(text, &given); err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	relocated.Replace = map[string]string{}
	for path, replacement := range given.Replace {
		if replacement != "" {
			replacement = t.locate(replacement)
		}
		relocated.Replace[t.Copy.Path(filetree.Resolve(t.Copy.From, path))] = replacement
	}
	if text, err = json.Marshal(relocated); err != nil {
		return "", err
	}
	name = filepath.Join(t.Scratch, "overlay.json")
	return name, os.WriteFile(name, text, 0o600)
}
