//go:build unix

// Package scripts_test tries the shell scripts, as testdata/script describes.
package scripts_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestScripts(t *testing.T) {
	project, err := filepath.Abs("..")
	if err == nil {
		err = dependOn(project)
	}
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
		Setup: func(env *testscript.Env) error {
			for _, variable := range os.Environ() {
				name, _, _ := strings.Cut(variable, "=")
				if strings.HasPrefix(name, "GO") || name == "HOME" || name == "XDG_CACHE_HOME" {
					env.Vars = append(env.Vars, variable)
				}
			}
			env.Vars = append(env.Vars, "PROJECT="+project, "GIT_CONFIG_GLOBAL="+os.DevNull,
				"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
				"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "full" {
				return false, os.ErrInvalid
			}
			return os.Getenv("FOLDHEX_FULL") == "1", nil
		},
	})
}

// dependOn lists every folder of a tree. Then go test reuses no result
// after a file has changed that only a child process reads.
func dependOn(tree string) error {
	return filepath.WalkDir(tree, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		return err
	})
}

// expectStatus is the script command "status N PROGRAM ARG...".
func expectStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
