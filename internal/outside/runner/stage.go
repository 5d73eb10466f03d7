package runner

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/foldhex/foldhex/internal/perf/command"
)

// Placeholder stands for the input's path in a command's arguments.
const Placeholder = "{}"

const scratchPrefix = "foldhex-run-"

var errEmpty = errors.New("the command is empty")

// MakeScratch makes a temporary folder, which the caller closes.
func MakeScratch() (command.TempDir, error) {
	return command.MakeTempDir(func(int) string { return fmt.Sprint(scratchPrefix, rand.Uint32()) })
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
	switch {
	case err == nil:
	case isFile(filepath.Join(dir, program)):
		return fmt.Errorf("%w; give a program as ./NAME, and put a script's interpreter before it", err)
	case strings.Contains(strings.TrimPrefix(program, dir), " "):
		return fmt.Errorf("%w; no shell is involved, so give the program and its arguments as separate words", err)
	}
	return err
}

// stage writes the input under scratch, and returns its path and the folder for a solver with an
// InputName. That lies deep enough that a name such as ../input.txt stays inside.
func (c Command) stage(scratch string, input []byte) (path, workDir string, err error) {
	workDir = filepath.Join(scratch, "files", strings.Repeat("cwd/", strings.Count(c.InputName, "..")))
	path = filepath.Join(workDir, cmp.Or(c.InputName, "input.txt"))
	return path, workDir, cmp.Or(os.MkdirAll(workDir, 0o700), replaceFile(scratch, path, input))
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
