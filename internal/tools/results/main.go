// Command results rewrites the tables and plots of RESULTS.md from the raw text
// in bench/results, and makes the raw text that go test cannot: that of whole
// processes, and of the peer. scripts/results.sh runs it and describes its arguments.
package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/draw/chart"
	"github.com/foldhex/foldhex/internal/perf/results"
)

const (
	pageName = "RESULTS.md"
	rawDir   = "bench/results"
	missing  = "Not measured.\n"

	lastRelease = "8f16b0b"
)

var (
	opening = regexp.MustCompile(`<!-- (?:table|plot):`)
	block   = regexp.MustCompile(`(?s)(<!-- (table|plot): (\S+) -->).*?<!-- end -->`)
)

var plots = map[string]func(*data) []chart.Panel{
	"scaling": func(d *data) []chart.Panel { return d.sweepPanels(foldScaling, hexScaling) },
	"area": func(d *data) []chart.Panel {
		return d.sweepPanels("FoldArea/dots=1000/area=*", "FoldArea/dots=100000/area=*")
	},
	"controls": (*data).controlPlot,
}

var errUsage = errors.New("expected no argument, process, peak, or peer ADAPTER INPUTS; see scripts/results.sh --help")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := renew(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "results:", err)
		if errors.Is(err, errUsage) {
			os.Exit(2)
		}
		os.Exit(1)
	}
}

// renew makes the measurement that args name, if any, and then rewrites the page.
func renew(ctx context.Context, args []string) error {
	w := &workspace{root: ".", divisor: 1, log: os.Stderr}
	flags := pflag.NewFlagSet("results", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.IntVar(&w.rounds, "rounds", 10, "")
	flags.StringVar(&w.base, "base", lastRelease, "")
	if err := flags.Parse(args); err != nil {
		return errors.Join(err, errUsage)
	}
	if w.rounds < 1 {
		return errors.Join(errors.New("--rounds must be at least 1"), errUsage)
	}
	if args = flags.Args(); len(args) > 0 {
		text, err := w.measure(ctx, args)
		if err != nil {
			return err
		}
		if err := atomicfile.WriteBytes(filepath.Join(w.root, rawDir, args[0]+".txt"), text); err != nil {
			return err
		}
	}
	return update(w.root)
}

// measure returns the raw text of the measurement that args name.
func (w *workspace) measure(ctx context.Context, args []string) (_ []byte, err error) {
	if w.dir, err = os.MkdirTemp("", "foldhex-results-"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(w.dir)
	var text bytes.Buffer
	out := results.NewWriter(&text)
	switch {
	case args[0] == "process" && len(args) == 1:
		err = w.measureProcesses(ctx, out, "Process", processWorkloads)
	case args[0] == "peak" && len(args) == 1:
		err = w.measureProcesses(ctx, out, "Peak", peakWorkloads())
	case args[0] == "peer" && len(args) == 3:
		err = w.measurePeer(ctx, out, args[1], args[2])
	default:
		err = errUsage
	}
	return text.Bytes(), cmp.Or(ctx.Err(), err, out.Err())
}

// update writes nothing unless every block could be made.
func update(root string) error {
	files, err := generate(os.DirFS(root))
	if err != nil {
		return err
	}
	var errs []error
	for name, content := range files {
		errs = append(errs, atomicfile.WriteBytes(filepath.Join(root, name), content))
	}
	return errors.Join(errs...)
}

// generate returns the page and its plots, by their paths.
func generate(root fs.FS) (map[string][]byte, error) {
	d, err := load(root)
	if err != nil {
		return nil, err
	}
	page, err := fs.ReadFile(root, pageName)
	if err != nil {
		return nil, err
	}
	if len(opening.FindAll(page, -1)) != len(block.FindAll(page, -1)) {
		return nil, errors.New(pageName + ": a marker is malformed or has no <!-- end -->")
	}
	files := map[string][]byte{}
	var errs []error
	files[pageName] = block.ReplaceAllFunc(page, func(old []byte) []byte {
		match := block.FindSubmatch(old)
		content, err := d.render(string(match[2]), string(match[3]), files)
		errs = append(errs, err)
		return fmt.Appendf(nil, "%s\n\n%s\n<!-- end -->", match[1], content)
	})
	return files, errors.Join(errs...)
}

// render returns a block's Markdown, and adds a plot's file to files.
func (d *data) render(kind, name string, files map[string][]byte) (string, error) {
	if build := tables[name]; kind == "table" && build != nil {
		if t := build(d); len(t.Rows) > 0 {
			return t.Markdown(), nil
		}
		return missing, nil
	}
	if kind != "plot" || plots[name] == nil {
		return "", fmt.Errorf("%s: there is no %s %q", pageName, kind, name)
	}
	panels := plots[name](d)
	if panels == nil {
		return missing, nil
	}
	var svg bytes.Buffer
	err := chart.Write(&svg, panels)
	file := path.Join(rawDir, name+".svg")
	files[file] = svg.Bytes()
	return fmt.Sprintf("![Time of each implementation: %s](%s)\n", name, file), err
}

func (d *data) sweepPanels(titles ...string) (panels []chart.Panel) {
	for _, title := range titles {
		if sweep, ok := d.sweeps[title]; ok {
			panels = append(panels, sweep.Panel())
		}
	}
	return panels
}
