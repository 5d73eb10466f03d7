package measure

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// A Source says what one side of a comparison is built from.
type Source struct {
	Revision checkout.Revision
	// Flags are flags of go build.
	Flags []string
	// Env holds KEY=VALUE settings for the build and the benchmarks.
	Env []string
}

// String describes the side, as in "main (1a2b3c4) with GOGC=400".
func (s Source) String() string {
	if settings := slices.Concat(s.Env, s.Flags); len(settings) > 0 {
		return s.Revision.String() + " with " + strings.Join(settings, " ")
	}
	return s.Revision.String()
}

// The sides of a comparison, as indexes into its slices.
const (
	oldSide = iota
	newSide
)

// makeSide copies, prepares and adds one side.
func (c *Comparison) makeSide(ctx context.Context, name string, source Source) error {
	defer c.waiting("the copy of " + source.Revision.String())()
	to := filepath.Join(c.scratch, name)
	if err := command.TempDir(to).Close(); err != nil { // An earlier attempt may have left it.
		return err
	}
	files, err := c.checkout.Copy(ctx, source.Revision, to)
	if err != nil {
		return err
	}
	s := &side{name: name, root: files.Root(), Source: source, files: files}
	o := gotest.Options{
		Dir: files.Path(c.dir), Unset: checkout.GitVariables(),
		Copy: &gotest.Copy{From: c.dir, Root: files.Root(), Original: c.checkout.Root(), Path: files.Path},
		Env:  redirect(os.Environ(), source.Env, c.checkoutNames(), files.Root()),
	}
	if err := os.MkdirAll(o.Dir, 0o777); err != nil { // The folder may be younger than the commit.
		return err
	}
	// The command of --prepare first gets no ignored files, which it might take for its own work.
	ignored := checkout.IgnoredOptions{Large: c.needsLargeFiles, NoCode: c.Command != ""}
	if c.Command == "" || ignored.Large {
		if err := files.AddIgnored(ctx, ignored); err != nil {
			return err
		}
	}
	workspace, err := gotest.Workspace(ctx, c.dir, source.Env)
	if err == nil {
		workspace, err = files.Workspace(ctx, workspace)
	}
	if err != nil {
		return err
	}
	o.Env = append(o.Env, "GOWORK="+workspace)
	if c.Command != "" {
		s.err = c.runCommand(ctx, name, o)
		if err := files.AddIgnored(ctx, ignored); err != nil {
			return err
		}
	}
	if err := c.addSide(ctx, s, o); err != nil {
		return err
	}
	switch {
	case s.err == nil:
		return nil
	case !c.needsLargeFiles:
		c.needsLargeFiles = true
		c.Note("--prepare failed, so it gets another try with the ignored files")
		return errAgain
	case s == c.sides[oldSide]: // That leaves the comparison inconclusive.
		return machineFault(s.err.Error(), true)
	}
	return cmp.Or(machineFault(s.err.Error(), true), s.err)
}

// runCommand runs the command of --prepare in one side's copy.
func (c *Comparison) runCommand(ctx context.Context, name string, o gotest.Options) error {
	shell := []string{"sh", "-c", c.Command}
	if runtime.GOOS == "windows" {
		shell = []string{"cmd", "/C", c.Command}
	}
	c.Note("preparing the " + name + " side")
	if _, err := (command.Command{Args: shell, Dir: o.Dir, Unset: o.Unset, Env: o.Env}).Output(ctx); err != nil {
		lines := strings.Split(err.Error(), "\n")
		const maxLines = 20
		last := strings.Join(lines[max(0, len(lines)-maxLines):], "\n")
		return fmt.Errorf("--prepare failed on the %s side:\n%s", name, last)
	}
	return nil
}

// checkoutNames returns the checkout's root, and its name through the links of the current folder.
func (c *Comparison) checkoutNames() []string {
	resolved, _ := filepath.EvalSymlinks(c.dir)
	below := strings.TrimPrefix(resolved, c.checkout.Root())
	if name, ok := strings.CutSuffix(c.dir, below); ok && name != "" {
		return []string{c.checkout.Root(), name}
	}
	return []string{c.checkout.Root()}
}

// redirect returns a side's own settings, after those inherited ones that name a path in the checkout.
// In all of them such a path leads to the copy. The places of caches and of Go itself stay as they are.
func redirect(inherited, own, roots []string, to string) (env []string) {
	quoted := lists.Each(roots, regexp.QuoteMeta)
	inCheckout := regexp.MustCompile(`([=:;,\s"']|-[A-Za-z]+)(?:` + strings.Join(quoted, "|") + `)([/\\:;,\s"']|$)`)
	stays := regexp.MustCompile(`^(GO(ROOT|PATH|BIN|ENV|WORK|FLAGS|\w*CACHE\w*|TMPDIR)|` +
		`TE?MP(DIR)?|HOME|(OLD)?PWD|XDG_\w+|_)=`)
	for i, setting := range slices.Concat(inherited, own) {
		moved := setting
		if !stays.MatchString(setting) {
			moved = inCheckout.ReplaceAllString(setting, "${1}"+strings.ReplaceAll(to, "$", "$$")+"${2}")
		}
		if original, isPath := strings.CutPrefix(setting, "PATH="); isPath && moved != setting {
			moved += string(os.PathListSeparator) + original // Large tools may not have been copied.
		}
		if moved != setting || i >= len(inherited) {
			env = append(env, moved)
		}
	}
	return env
}

// folderOf returns the path of a folder within the side's copy, with slashes, or "" if it lies outside.
func (s *side) folderOf(dir string) string {
	folder, err := filepath.Rel(s.root, dir)
	if err != nil || !filepath.IsLocal(folder) {
		return ""
	}
	return filepath.ToSlash(folder)
}

// file returns the place of a file in the side's copy.
func (s *side) file(name string) string { return filepath.Join(s.root, name) }

// remarkOnGo says where the sides have different versions of Go, or only seem to.
func (c *Comparison) remarkOnGo() {
	before, after := c.sides[oldSide].tools.Version, c.sides[newSide].tools.Version
	if before != after {
		c.remark("The old side was built with %s, and the new side with %s.", before, after)
		return
	}
	directive := regexp.MustCompile(`(?m)^(go|toolchain)[ \t]+\S+`)
	for _, name := range c.differing {
		if base := path.Base(name); base != "go.mod" && base != "go.work" {
			continue
		}
		was, oldErr := os.ReadFile(c.sides[oldSide].file(name))
		is, newErr := os.ReadFile(c.sides[newSide].file(name))
		same := slices.EqualFunc(directive.FindAll(was, -1), directive.FindAll(is, -1), bytes.Equal)
		if cmp.Or(oldErr, newErr) == nil && !same {
			c.remark("The go or toolchain line of %s changed, but both sides were built with %s.", name, after)
			return
		}
	}
}
