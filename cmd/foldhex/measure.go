package main

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/measure"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/solve/memory"
)

// The values of --explain.
const (
	explainWorse = "worse"
	explainAll   = "all"
	explainNone  = "none"
)

// measureFlags are the flags of the commands that run Go benchmarks.
type measureFlags struct {
	options       measure.Options
	tags, explain string
	alone, list   bool
	log           measureLog
}

// add adds the flags that select benchmarks and say how they run. The default of --explain is m.explain.
func (m *measureFlags) add(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &m.options
	flags.StringVar(&o.Bench, "bench", "",
		"the benchmarks to run, a `regexp` for each part of the name as in go test -bench (default all)")
	flags.StringVar(&o.Skip, "skip", "", "the benchmarks to leave out, a `regexp` as in go test -skip")
	flags.StringVar(&o.Benchtime, "benchtime", "",
		"the `time` of one run, or its iterations as in 100x, as in go test (default 1s)")
	flags.StringVar(&o.CPU, "cpu", "", "a `list` of values for GOMAXPROCS, as in go test -cpu")
	flags.BoolVar(&o.Short, "short", false, "tell the benchmarks to be short, as in go test -short")
	flags.StringVar(&m.tags, "tags", "", "a `list` of build tags")
	flags.DurationVar(&o.Time, "time", time.Minute,
		"the most that an undecided benchmark may take beyond its first six rounds")
	flags.IntVar(&o.Rounds, "rounds", 0, "take exactly this `number` of samples (default 6, and more while undecided)")
	flags.DurationVar(&o.Timeout, "timeout", 10*time.Minute,
		"give up on a benchmark that gives no result for this long")
	flags.BoolVar(&m.alone, "alone", false, "never run two benchmarks at the same time")
	explain := []string{explainWorse, explainAll, explainNone}
	addChoiceFlag(cmd, &m.explain, "explain", explain, "the results to profile")
}

// addOutput adds the flags of the commands that can show and keep what they measure.
func (m *measureFlags) addOutput(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&m.list, "list", false, "print the benchmarks that the flags select, and measure none")
	cmd.Flags().Func("label", "record `KEY=VALUE` in the benchmark text; repeat for more", func(label string) error {
		key, value, _ := strings.Cut(label, "=")
		if !regexp.MustCompile(`^[a-z][a-z0-9_.-]*=.`).MatchString(label) || key == "pkg" || key == results.PairingKey {
			return errors.New("expected KEY=VALUE with a lower-case key other than pkg and " + results.PairingKey)
		}
		m.options.Labels = append(m.options.Labels, [2]string{key, value})
		return nil
	})
}

// check returns the options for the arguments: packages, and after "--" those of the test binary.
// Their notes and progress go to m.log, which the caller must finish.
func (m *measureFlags) check(cmd *cobra.Command, args []string) (measure.Options, error) {
	const maxRounds = 1_000_000
	m.log.stderr = cmd.ErrOrStderr()
	o := m.options
	o.Note, o.Progress = m.log.note, m.log.progress
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args, o.Args = args[:dash], args[dash:]
	}
	if o.Patterns = args; len(args) == 0 {
		o.Patterns = []string{"."}
	}
	if m.tags != "" {
		o.BuildFlags = []string{"-tags=" + m.tags}
	}
	if !m.alone {
		o.SharedMemory = memory.Available()
	}
	if o.Time <= 0 || o.Timeout <= 0 {
		return o, usageErrorf("--time and --timeout take a positive time, such as 10s")
	}
	if cmd.Flags().Changed("rounds") && (o.Rounds < 1 || o.Rounds > maxRounds) {
		return o, usageErrorf("--rounds takes a whole number from 1 to %d", maxRounds)
	}
	return o, checkTestFlags(cmd, o.TestFlags)
}

func checkTestFlags(cmd *cobra.Command, flags gotest.TestFlags) error {
	if _, err := regexp.Compile(flags.Bench); err != nil || flags.Bench == "" && cmd.Flags().Changed("bench") {
		return usageErrorf("--bench takes a regular expression, found %q", flags.Bench)
	}
	if _, err := regexp.Compile(flags.Skip); err != nil {
		return usageErrorf("--skip takes a regular expression, found %q", flags.Skip)
	}
	if _, err := gotest.ParseBenchtime(flags.Benchtime); err != nil && cmd.Flags().Changed("benchtime") {
		return usageErrorf("-%v", err)
	}
	if _, err := gotest.ParseCPU(flags.CPU); err != nil {
		return usageErrorf("-%v", err)
	}
	ours := regexp.MustCompile(`^-*(test\.(?:bench|skip|benchtime|cpu|count|run|list))(=|$)`)
	for _, arg := range flags.Args {
		if found := ours.FindStringSubmatch(arg); found != nil {
			return usageErrorf("foldhex sets -%s itself; use --bench, --skip, --benchtime, --cpu or --rounds", found[1])
		}
	}
	return nil
}

// A measureLog shows an experiment's notes and progress: a bar on a terminal,
// and elsewhere, as in the log of a CI job, a line for each tenth of the work.
type measureLog struct {
	sync.Mutex
	stderr io.Writer
	bar    *progress
	tenths int64
}

func (l *measureLog) note(text string) {
	l.Lock()
	defer l.Unlock()
	if l.bar != nil && isTerminal(l.stderr) {
		fmt.Fprintln(l.stderr) // The bar goes on below the note.
	}
	for line := range strings.SplitSeq("foldhex: "+strings.ReplaceAll(text, "\t", "    "), "\n") {
		fmt.Fprintln(l.stderr, render.Printable(line))
	}
}

func (l *measureLog) progress(done, total int64) {
	l.Lock()
	defer l.Unlock()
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
	l.Lock()
	defer l.Unlock()
	if l.bar != nil {
		l.bar.finish()
	}
	l.bar = nil
}
