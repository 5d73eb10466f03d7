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
)

// A flag is a flag of the go command whose value needs work, without its dashes.
type flag struct{ name, value string }

func (f flag) String() string { return "-" + f.name + "=" + f.value }

// readFlags sorts the flags of GOFLAGS into those for the build and those for the
// test binary. The go command reads GOFLAGS too, and a later argument overrides it.
func (t *Toolchain) readFlags(goflags string) (err error) {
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
			t.keepBuildFlag(name, value)
		}
	}
	for i, arg := range t.Flags {
		name, value, hasValue := strings.Cut(arg, "=")
		if !hasValue && i+1 < len(t.Flags) {
			value = t.Flags[i+1]
		}
		if strings.HasPrefix(name, "-") {
			t.keepBuildFlag(strings.TrimLeft(name, "-"), value)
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
	return t.locateFiles()
}

func (t *Toolchain) keepBuildFlag(name, value string) {
	switch name {
	case "gcflags", "asmflags", "ldflags", "pgo", "modfile", "overlay":
		t.buildFlags = append(t.buildFlags, flag{name, value})
	}
}

// splitQuoted splits a list of flags as the go command does. Quotes count only
// around a whole field, and a backslash has no meaning.
func splitQuoted(text string) (fields []string) {
	for _, match := range regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`).FindAllStringSubmatch(text, -1) {
		fields = append(fields, cmp.Or(match[1:]...))
	}
	return fields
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
		namesNoFile := f.name == "pgo" && (f.value == "auto" || f.value == "off")
		if f.name != "ldflags" && !namesNoFile {
			return "-" + f.name
		}
	}
	return ""
}

// listArgs returns the build flags for go list.
func (t *Toolchain) listArgs() []string {
	args := slices.Clone(t.Flags)
	for _, f := range t.buildFlags {
		args = append(args, f.String())
	}
	return args
}

// locateFiles gives absolute paths to the flags that name a file.
func (t *Toolchain) locateFiles() (err error) {
	for i, f := range t.buildFlags {
		switch {
		case f.value == "", f.name == "pgo" && (f.value == "auto" || f.value == "off"):
		case f.name == "pgo", f.name == "modfile":
			t.buildFlags[i].value = t.locate(f.value)
		case f.name == "overlay":
			if t.buildFlags[i].value, err = t.relocateOverlay(t.locate(f.value)); err != nil {
				return fmt.Errorf("-overlay: %w", err)
			}
		}
	}
	return nil
}

// place returns where a path from the user's flags lies for them, and for this build.
func (t *Toolchain) place(path string) (original, copied string) {
	files := cmp.Or(t.Copy, &Copy{From: t.Dir, Path: filepath.Clean})
	if !filepath.IsAbs(path) {
		path = filepath.Join(files.From, path)
	}
	return path, files.Path(path)
}

// locate prefers this build's own version of a file. An old revision may have none.
func (t *Toolchain) locate(path string) string {
	original, copied := t.place(path)
	if _, err := os.Stat(copied); err != nil {
		return original
	}
	return copied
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
		_, path = t.place(path)
		relocated.Replace[path] = replacement
	}
	if text, err = json.Marshal(relocated); err != nil {
		return "", err
	}
	name = filepath.Join(t.Scratch, "overlay.json")
	return name, os.WriteFile(name, text, 0o600)
}
