package runner

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/command"
)

// A Folder is where a solver is built and run. The first run builds it, untimed.
//
// A solver that expects its input inside the folder is built and run in a copy,
// so that the input of its owner stays as it is. Close removes the copies.
type Folder struct {
	Dir    string  // absolute
	Build  Command // without Args if there is nothing to build
	Input  string  // where the solver expects its input, relative to Dir; may be empty
	Embeds bool    // the build reads Input, so each input needs a build of its own

	builds  []build // the most recently used last
	failure Result  // of the first build; if that failed, there is nothing to run
}

// A build is a folder that is ready to run in.
type build struct {
	dir     string
	scratch command.TempDir // holds dir, if that is a copy
	embeds  []byte          // the input that was compiled in
}

// keptBuilds bounds the disk space of a solver that is built for each input.
const keptBuilds = 8

// Close removes the folder's copies. A nil Folder has none.
func (f *Folder) Close() {
	if f == nil {
		return
	}
	for _, b := range f.builds {
		_ = b.scratch.Close()
	}
	f.builds = nil
}

// HoldsCaller reports whether the caller's working folder lies in the folder. It lies in no nil Folder.
func (f *Folder) HoldsCaller() bool {
	if f == nil {
		return false
	}
	// What cannot be found has an empty name, and holds nothing.
	here, _ := os.Getwd()
	here, _ = filepath.EvalSymlinks(here)
	dir, _ := filepath.EvalSymlinks(f.Dir)
	below, err := filepath.Rel(dir, here)
	return err == nil && filepath.IsLocal(below)
}

// prepare returns the folder in which the solver finds input, or else why it cannot run.
func (f *Folder) prepare(ctx context.Context, input []byte) (dir string, failure Result, err error) {
	if f.failure.Ending != Finished {
		return "", f.failure, nil
	}
	var b build
	if f.Embeds {
		b.embeds = input
	}
	if i := slices.IndexFunc(f.builds, func(old build) bool { return bytes.Equal(old.embeds, b.embeds) }); i >= 0 {
		b = f.builds[i]
		f.builds = slices.Delete(f.builds, i, i+1)
	} else if failure, err := f.make(ctx, &b, input); failure.Ending != Finished || err != nil {
		_ = b.scratch.Close()
		if f.builds == nil {
			f.failure = failure
		} else { // The build worked for other inputs, so this one is the cause.
			failure.Ending = Crashed
		}
		return "", failure, err
	}
	if f.builds = append(f.builds, b); len(f.builds) > keptBuilds {
		_ = f.builds[0].scratch.Close()
		f.builds = f.builds[1:]
	}
	if f.Input != "" && !f.Embeds { // The last run may have changed the input.
		if err := replaceFile(string(b.scratch), filepath.Join(b.dir, f.Input), input); err != nil {
			failure = notStarted("%v", err)
		}
	}
	return b.dir, failure, nil
}

// make copies the folder if need be, and runs the build.
func (f *Folder) make(ctx context.Context, b *build, input []byte) (run Result, err error) {
	if b.dir, err = filepath.EvalSymlinks(f.Dir); err != nil {
		return notStarted("no folder: %v", err), nil
	}
	if f.Input != "" {
		if b.scratch, err = MakeScratch(); err != nil {
			return run, err
		}
		scratch := string(b.scratch)
		// Builds for different inputs must not share a folder of outputs beside Dir.
		if b.dir, err = copyFolder(ctx, b.dir, scratch, !f.Embeds); err == nil {
			err = replaceFile(scratch, filepath.Join(b.dir, f.Input), input)
		}
		if err != nil {
			return notStarted("copying its folder: %v", err), ctx.Err()
		}
	}
	if f.Build.Args != nil {
		run, err = f.Build.runIn(ctx, b.dir, nil)
	}
	if run.Ending != Finished {
		run.Ending, run.Failure = NotStarted, "the build failed: "+run.Failure
	}
	return run, err
}
