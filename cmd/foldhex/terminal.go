package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// isTerminal reports whether a stream is a person's terminal.
func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// A progress shows a bar with rate and time left, on a terminal only,
// and only once the work has taken a second. It is safe for concurrent use.
type progress struct {
	lock    sync.Mutex
	out     io.Writer // nil where nothing is to be shown
	label   string
	options []progressbar.Option
	bar     *progressbar.ProgressBar
}

// newProgress starts the clock for work that is counted in unit, such as "steps" or "B".
func newProgress(stderr io.Writer, label, unit string) *progress {
	p := &progress{label: label}
	if !isTerminal(stderr) {
		return p
	}
	p.out = delayedWriter{stderr, time.Now().Add(time.Second)}
	p.options = []progressbar.Option{progressbar.OptionShowIts(), progressbar.OptionSetItsString(unit)}
	if unit == "B" {
		p.options = []progressbar.Option{progressbar.OptionShowBytes(true), progressbar.OptionShowCount()}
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
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(total, append(p.options,
			progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetDescription(p.label),
			progressbar.OptionSetWidth(20),
			progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)...)
	}
	_ = p.bar.Set64(done) // A bar that cannot be drawn is no reason to stop.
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
