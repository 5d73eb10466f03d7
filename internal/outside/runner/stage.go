package runner

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"
)

// Placeholder stands for the input's path in a command's arguments.
const Placeholder = "{}"

const scratchPrefix = "foldhex-run-"

var errEmpty = errors.New("the command is empty")

// MakeScratch makes a temporary folder and returns its absolute path. The caller removes it.
func MakeScratch() (string, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, scratchPrefix)
}

// Split returns the words of a command. Quotes group them as in a shell.
func Split(command string) ([]string, error) {
	if os.PathSeparator == '\\' { // there a backslash is part of a path, not an escape
		command = strings.ReplaceAll(command, `\`, "/")
	}
	words, err := shlex.Split(command)
	if err == nil && len(words) == 0 {
		err = errEmpty
	}
	return words, err
}

// A placement says where a run finds its input and where it starts.
type placement struct {
	input   string
	workDir string // empty for the caller's own
	tempDir string
}

// Validate reports what would keep the command from starting.
func (c Command) Validate() error {
	if len(c.Args) == 0 {
		return errEmpty
	}
	return cmp.Or(ValidateInputName(c.InputName), findProgram(c.Args[0], ""))
}

// ValidateInputName refuses a name under which no input can be put in a scratch folder.
func ValidateInputName(name string) error {
	isFolder := strings.Trim(filepath.Clean(name), `./\`) == ""
	if name != "" && (isFolder || filepath.IsAbs(name) || filepath.VolumeName(name) != "") {
		return fmt.Errorf("the input name %q is not the relative path of a file", name)
	}
	return nil
}

// findProgram reports why a program that is started from dir would not be found.
func findProgram(program, dir string) error {
	_, err := exec.LookPath(program)
	if err == nil {
		return nil
	}
	if isFile(filepath.Join(dir, program)) {
		return fmt.Errorf("%w; give a program as ./NAME, and put a script's interpreter before it", err)
	}
	if strings.Contains(strings.TrimPrefix(program, dir), " ") {
		return fmt.Errorf("%w; no shell is involved, so give the program and its arguments as separate words", err)
	}
	return err
}

// stage writes the input under scratch. The working folder lies deep enough
// that a name such as ../input.txt stays inside.
func (c Command) stage(scratch string, input []byte) (placement, error) {
	files := filepath.Join(scratch, "files")
	place := placement{input: filepath.Join(files, "input.txt"), tempDir: filepath.Join(scratch, "tmp")}
	if c.InputName != "" {
		place.workDir = filepath.Join(files, strings.Repeat("cwd/", strings.Count(c.InputName, "..")))
		place.input = filepath.Join(place.workDir, c.InputName)
	}
	for _, dir := range []string{place.tempDir, cmp.Or(place.workDir, files), filepath.Dir(place.input)} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return placement{}, err
		}
	}
	return place, os.WriteFile(place.input, input, 0o600)
}

// resolve returns the arguments for one run. A solver that starts in a scratch
// folder must still find itself, so there the paths that the user typed
// relative to their own folder become absolute.
func (c Command) resolve(input string) ([]string, error) {
	args := slices.Clone(c.Args)
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, Placeholder, input)
		if c.InputName == "" || filepath.Clean(arg) == filepath.Clean(c.InputName) {
			continue
		}
		// A bare word is a path only as the name of a file: "day11" may be a
		// subcommand even where a folder has that name.
		if _, err := os.Stat(arg); err == nil && spelledAsPath(arg) || i > 0 && isFile(arg) {
			if args[i], err = filepath.Abs(arg); err != nil {
				return nil, err
			}
		}
	}
	return args, nil
}

func spelledAsPath(arg string) bool {
	return arg == "." || arg == ".." || strings.Contains(filepath.ToSlash(arg), "/")
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}
