package checkout

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/foldhex/foldhex/internal/perf/filetree"
)

// redirectPaths corrects the paths that moving the files has broken. A relative
// path that leaves the checkout would find nothing, and an absolute path into
// the checkout would build the working tree on both sides of a comparison.
func (c *Copy) redirectPaths() error {
	files, err := c.files()
	for name, info := range files {
		path, dir := filepath.Join(c.to, name), filepath.Dir(filepath.Join(c.from, name))
		if info.Mode().Type() == fs.ModeSymlink {
			err = cmp.Or(err, c.redirectLink(path, dir))
		} else if info.Name() == "go.mod" {
			err = cmp.Or(err, c.redirectModule(path, dir))
		}
	}
	return err
}

// redirect returns what a path that was written in the folder dir must be in the copy.
func (c *Copy) redirect(dir, path string) string {
	if filepath.IsAbs(path) {
		return c.Path(path)
	}
	rel, err := filepath.Rel(c.from, dir)
	if staysInside := err == nil && filepath.IsLocal(rel) && filepath.IsLocal(filepath.Join(rel, path)); staysInside {
		return path
	}
	return c.Path(filepath.Join(dir, path))
}

func (c *Copy) redirectLink(path, dir string) error {
	text, err := os.Readlink(path)
	if redirected := c.redirect(dir, text); err == nil && redirected != text {
		return cmp.Or(os.Remove(path), os.Symlink(redirected, path))
	}
	return err
}

func (c *Copy) redirectModule(path, dir string) error {
	text, err := os.ReadFile(path)
	// A malformed file is for the go command to report, if the build needs it.
	if module, _ := modfile.Parse(path, text, nil); module != nil && c.redirectReplaces(module.Replace, path, dir) {
		return rewrite(path, module.Syntax)
	}
	return err
}

// rewrite replaces a go.mod or a go.work. It may be a link, which a plain write would follow.
func rewrite(path string, syntax *modfile.FileSyntax) error {
	if err := os.Remove(path); err != nil {
		return err
	}
	return os.WriteFile(path, modfile.Format(syntax), 0o666)
}

// isVendored reports whether a module of the copy, or the workspace around it, has
// a vendor folder. Its replace lines are then not followed, and must stay as
// vendor/modules.txt has them.
func (c *Copy) isVendored(module string) bool {
	for dir := module; within(c.to, dir); dir = filepath.Dir(dir) {
		governs := dir == module || exists(filepath.Join(dir, "go.work"))
		if governs && isVendor(filepath.Join(dir, "vendor")) {
			return true
		}
	}
	return false
}

// redirectReplaces corrects the replace lines of a file of the copy, which were written in the folder dir.
func (c *Copy) redirectReplaces(replaces []*modfile.Replace, file, dir string) (changed bool) {
	for _, replace := range replaces {
		path := c.redirect(dir, replace.New.Path)
		if replace.New.Version == "" && path != replace.New.Path && !c.isVendored(filepath.Dir(file)) {
			setPath(replace.Syntax, path)
			changed = true
		}
	}
	return changed
}

// setPath replaces the folder with which a use or replace line ends.
func setPath(line *modfile.Line, path string) {
	line.Token[len(line.Token)-1] = modfile.AutoQuote(path)
}

// Workspace returns the value of GOWORK for the copy, given its value for the
// checkout. A go.work that git does not track, in the checkout or above it, is
// the user's own setting and holds for every commit.
func (c *Copy) Workspace(ctx context.Context, original string) (string, error) {
	if original == "" || original == "off" {
		return original, nil
	}
	original = filepath.Join(withoutLinks(filepath.Dir(original)), filepath.Base(original))
	dir, path := filepath.Dir(original), filepath.Join(c.to, ".git", "go.work")
	if c.Path(dir) != dir {
		path = c.target(original)
		tracked, err := c.source.list(ctx, "--cached", "--", original)
		if err != nil || len(tracked) > 0 && !exists(path) {
			return "off", err
		}
		if !isDirect(path) {
			return "off", nil
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return "", err
		}
	} else if err := shareVendor(dir, filepath.Dir(path)); err != nil {
		return "", err
	}
	bring := func(suffix string) error { return filetree.Copy(ctx, withoutLinks(original+suffix), path+suffix, nil) }
	return path, cmp.Or(bring(""), bring(".sum"), c.redirectWorkspace(path, dir))
}

// shareVendor links the vendor folder of a workspace above the checkout into the
// folder to. One that records replacements by folders holds only in its own place.
func shareVendor(workspace, to string) error {
	list := readText(filepath.Join(workspace, "vendor", "modules.txt"))
	namesFolders := strings.Contains(list, "=> .") || strings.Contains(list, "=> /")
	if list == "" || namesFolders || exists(filepath.Join(to, "vendor")) {
		return nil
	}
	return os.Symlink(filepath.Join(workspace, "vendor"), filepath.Join(to, "vendor"))
}

func (c *Copy) redirectWorkspace(path, dir string) error {
	text, readErr := os.ReadFile(path)
	work, err := modfile.ParseWork(path, text, nil)
	if err := cmp.Or(readErr, err); err != nil {
		return err
	}
	c.redirectReplaces(work.Replace, path, dir)
	for _, use := range work.Use {
		module := c.redirect(dir, use.Path)
		setPath(use.Syntax, module)
		if !exists(filepath.Join(filetree.Resolve(filepath.Dir(path), module), "go.mod")) {
			_ = work.DropUse(use.Path) // The module is younger than the commit. Dropping never fails.
		}
	}
	work.Cleanup()
	return rewrite(path, work.Syntax)
}
