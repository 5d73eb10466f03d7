package main

import (
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// isTerminal reports whether a stream is a person's terminal.
func isTerminal(stream any) bool {
	f, ok := stream.(interface{ Fd() uintptr })
	return ok && term.IsTerminal(int(f.Fd()))
}

// A progress shows a bar with rate and time left, on a terminal only,
// and only once the work has taken a second. It is safe for concurrent use.
type progress struct {
	lock    sync.Mutex
	out     io.Writer // nil where nothing is to be shown
	label   string
	unit    string
	bar     *progressbar.ProgressBar
	counted time.Time // when set was last called; zero while the bar is a mere clock
}

// newProgress starts the clock for work that is counted in unit, such as "steps" or "B".
func newProgress(stderr io.Writer, label, unit string) *progress {
	p := &progress{label: label, unit: unit}
	if isTerminal(stderr) {
		p.out = delayedWriter{stderr, time.Now().Add(time.Second)}
	}
	return p
}

// set records that done of total is done. A total of -1 is unknown.
func (p *progress) set(done, total int64) {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.out == nil {
		return
	}
	if p.counted.IsZero() && p.unit == "B" {
		p.replaceBar(total, p.label, progressbar.OptionShowBytes(true), progressbar.OptionShowCount())
	} else if p.counted.IsZero() {
		p.replaceBar(total, p.label, progressbar.OptionShowIts(), progressbar.OptionSetItsString(p.unit))
	}
	p.counted = time.Now()
	_ = p.bar.Set64(done) // A bar that cannot be drawn is no reason to stop.
}

// tick shows a clock while there is nothing to count, as when a slow solver has read its input.
func (p *progress) tick() {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.out == nil || time.Since(p.counted) < time.Second/2 {
		return
	}
	if p.bar == nil || !p.counted.IsZero() {
		p.replaceBar(-1, "working")
		p.counted = time.Time{}
	}
	_ = p.bar.Add(1)
}

// finish removes the bar for good.
func (p *progress) finish() {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.bar != nil {
		_ = p.bar.Finish()
	}
	p.out, p.bar = nil, nil
}

func (p *progress) replaceBar(total int64, label string, options ...progressbar.Option) {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
	p.bar = progressbar.NewOptions64(total, append(options,
		progressbar.OptionSetWriter(p.out),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(20),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)...)
}

// A delayedWriter drops what comes before a moment, so that quick work draws nothing.
type delayedWriter struct {
	w    io.Writer
	from time.Time
}

func (d delayedWriter) Write(p []byte) (int, error) {
	if time.Now().Before(d.from) {
		return len(p), nil
	}
	return d.w.Write(p)
}
