package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/perf/measure"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// textNames returns the names under which a folder keeps the samples of the two sides.
func textNames(folder string) []string {
	return []string{filepath.Join(folder, "old.txt"), filepath.Join(folder, "new.txt")}
}

// keepProfiles writes the profiles of each result into a folder, and notes how to open them.
func keepProfiles(folder string, all []measure.Explained, note func(string)) error {
	unsafe := regexp.MustCompile(`[^A-Za-z0-9=_-]+`)
	for i, explained := range all {
		row := explained.Row
		name := unsafe.ReplaceAllString(row.Name+"-"+row.Unit, "-")
		stem := filepath.Join(folder, fmt.Sprintf("%d-%.100s", i+1, name))
		if strings.HasPrefix(stem, "-") { // pprof would take the name for a flag.
			stem = "./" + stem
		}
		names := []string{stem + ".old.pprof", stem + ".new.pprof"}
		before, after := explained.Profiles()
		if err := writeTogether(folder, names, before, after); err != nil {
			return err
		}
		command := "go tool pprof -http=localhost: -diff_base " + render.ShellWords(names...)
		note(fmt.Sprintf("to see the change in %s (%s) as a flame graph:\n\t%s", row.Name, row.Unit, command))
	}
	return nil
}

// checkFolder checks the files of an output folder, which need not exist yet.
func checkFolder(folder string, names, inputs []string) error {
	clean := filepath.Clean(folder)
	if _, err := os.Stat(folder); os.IsNotExist(err) && folder != filepath.Dir(clean) {
		// A folder that must be made has to be as writable as a file of its name.
		return checkFolder(filepath.Dir(clean), []string{clean}, nil)
	}
	return atomicfile.Check(names, inputs)
}

// writeTogether replaces all the files or none.
func writeTogether(folder string, names []string, texts ...[]byte) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return atomicfile.WriteTexts(names, texts...)
}
