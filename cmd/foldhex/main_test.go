package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this binary on the PATH as foldhex, so that no test has to build the command.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"foldhex": main})
}

func TestScripts(t *testing.T) {
	// Only child processes read this folder. Listing it keeps go test from reusing a result after it changes.
	if _, err := os.ReadDir("testdata/work"); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, scriptParams("testdata/script"))
}

// fullRun reports whether the tests that need real time or size are to run.
func fullRun() bool { return os.Getenv("FOLDHEX_FULL") == "1" }

// scriptParams runs the scripts in dir with the commands of script_test.go.
func scriptParams(dir string) testscript.Params {
	return testscript.Params{Dir: dir, Cmds: scriptCommands, Setup: setUpScript, Condition: scriptCondition}
}

// scriptCondition gives scripts these conditions:
//
//	[full]    FOLDHEX_FULL=1 is set
//	[builds]  the script may use git and link Go programs, which -short rules out
//	[cores]   two benchmarks can have a core each
func scriptCondition(name string) (bool, error) {
	switch name {
	case "full":
		return fullRun(), nil
	case "builds":
		_, err := exec.LookPath("git")
		return err == nil && runtime.GOOS != "windows" && !testing.Short(), nil
	case "cores":
		return hasTwoCores(), nil
	}
	return false, os.ErrInvalid
}

var goCache = sync.OnceValues(func() ([]byte, error) { return exec.Command("go", "env", "GOCACHE").Output() })

// setUpScript lets a script share the user's Go settings and build cache, and none of git's settings.
func setUpScript(env *testscript.Env) error {
	for _, variable := range os.Environ() {
		if strings.HasPrefix(variable, "GO") || strings.HasPrefix(variable, "HOME=") {
			env.Vars = append(env.Vars, variable)
		}
	}
	cache, err := goCache()
	if err != nil {
		return err
	}
	project, err := filepath.Abs(repository)
	env.Vars = append(env.Vars,
		"PROJECT="+project, "TESTDATA="+filepath.Join(project, "cmd", "foldhex", "testdata"),
		"GOCACHE="+strings.TrimSpace(string(cache)), "XDG_CACHE_HOME="+filepath.Join(env.WorkDir, ".cache"),
		"GOTRACEBACK=single", "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	return err
}

// hasTwoCores asks Linux for physical cores, since two threads of one core do not count.
func hasTwoCores() bool {
	cores := map[string]bool{}
	files, _ := filepath.Glob("/sys/devices/system/cpu/cpu*/topology/thread_siblings_list")
	for _, file := range files {
		siblings, _ := os.ReadFile(file)
		cores[string(siblings)] = true
	}
	return len(cores) >= 2 && runtime.GOMAXPROCS(0) >= 2
}
