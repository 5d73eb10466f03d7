package main

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/measure/experiment"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// measureFlags are the flags that ab and bench share.
type measureFlags struct {
	options   experiment.Options
	benchtime string
	labels    []string
}

func (m *measureFlags) add(cmd *cobra.Command, defaultTime time.Duration, timeUsage string) {
	flags := cmd.Flags()
	flags.StringVar(&m.options.Bench, "bench", ".", "the benchmarks to run, a `regexp` for each part of the name as in go test -bench")
	flags.DurationVar(&m.options.Time, "time", defaultTime, timeUsage)
	flags.IntVar(&m.options.Rounds, "rounds", 0, "the `number` of samples of each benchmark (default 12 to 32, by the time)")
	flags.StringVar(&m.benchtime, "benchtime", "", "the least `time` of a slice, or its iterations as in 100x; without --time, a round is one slice")
	flags.DurationVar(&m.options.Timeout, "timeout", 30*time.Second, "give up on a benchmark whose set-up and first iteration take longer")
	flags.StringArrayVar(&m.labels, "label", nil, "record `KEY=VALUE` in the benchmark text; repeat for more")
}

// check returns the options for the packages on the command line.
func (m *measureFlags) check(cmd *cobra.Command, packages []string) (experiment.Options, error) {
	const maxRounds = 1_000_000
	o := m.options
	if o.Patterns = packages; len(packages) == 0 {
		o.Patterns = []string{"."}
	}
	if _, err := regexp.Compile(o.Bench); err != nil || o.Bench == "" {
		return o, usageErrorf("--bench takes a regular expression, found %q", o.Bench)
	}
	if o.Time <= 0 || o.Timeout <= 0 {
		return o, usageErrorf("--time and --timeout take a positive time, such as 10s")
	}
	if cmd.Flags().Changed("rounds") && (o.Rounds < 1 || o.Rounds > maxRounds) {
		return o, usageErrorf("--rounds takes a whole number from 1 to %d", maxRounds)
	}
	labelForm := regexp.MustCompile(`^[a-z][a-z0-9_.-]*=.`)
	for _, label := range m.labels {
		key, value, _ := strings.Cut(label, "=")
		if !labelForm.MatchString(label) || key == "pkg" || key == results.PairingKey {
			return o, usageErrorf("--label takes KEY=VALUE with a lower-case key other than pkg and %s, found %q", results.PairingKey, label)
		}
		o.Config = append(o.Config, [2]string{key, value})
	}
	err := m.parseBenchtime(cmd, &o)
	return o, err
}

func (m *measureFlags) parseBenchtime(cmd *cobra.Command, o *experiment.Options) error {
	if !cmd.Flags().Changed("benchtime") {
		return nil
	}
	if !cmd.Flags().Changed("time") {
		o.Time = 0
	}
	var err error
	if count, ok := strings.CutSuffix(m.benchtime, "x"); ok {
		o.Iterations, err = strconv.Atoi(count)
	} else {
		o.MinSlice, err = time.ParseDuration(m.benchtime)
	}
	if err != nil || o.Iterations <= 0 && o.MinSlice <= 0 {
		return usageErrorf("--benchtime takes a time such as 50ms or a count such as 10x")
	}
	return nil
}

// A measureLog shows an experiment's notes and progress: a bar on a terminal,
// and elsewhere, as in the log of a CI job, a line for each tenth of the work.
type measureLog struct {
	lock   sync.Mutex
	stderr io.Writer
	bar    *progress
	tenths int64
}

// logMeasuring directs the notes and progress of o to standard error. The caller must call finish.
func logMeasuring(cmd *cobra.Command, o *experiment.Options) *measureLog {
	l := &measureLog{stderr: cmd.ErrOrStderr()}
	o.Note, o.Progress = l.note, l.progress
	return l
}

func (l *measureLog) note(text string) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.bar != nil && isTerminal(l.stderr) {
		fmt.Fprintln(l.stderr) // The bar goes on below the note.
	}
	for line := range strings.SplitSeq("foldhex: "+strings.ReplaceAll(text, "\t", "    "), "\n") {
		fmt.Fprintln(l.stderr, render.Printable(line))
	}
}

func (l *measureLog) progress(done, total int64) {
	if l.bar == nil {
		l.bar = newProgress(l.stderr, "measuring", "samples")
	}
	l.bar.set(done, total)
	if tenths := 10 * done / total; tenths > l.tenths && !isTerminal(l.stderr) {
		l.tenths = tenths
		fmt.Fprintf(l.stderr, "measured %d%%\n", 10*tenths)
	}
}

func (l *measureLog) finish() {
	if l.bar != nil {
		l.bar.finish()
	}
}
