package main

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/foldhex/foldhex/internal/draw/chart"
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
	label, unit string

	lock    sync.Mutex
	out     io.Writer // nil where nothing is to be shown
	started time.Time // of the pass that is being counted
	counted time.Time // when set was last called
	done    int64
	due     time.Time // nothing is drawn before it
	width   int       // of the line on the screen
}

// newProgress starts the clock for work that is counted in unit, such as "steps" or "B".
func newProgress(stderr io.Writer, label, unit string) *progress {
	now := time.Now()
	p := &progress{label: label, unit: unit, started: now, due: now.Add(time.Second)}
	if isTerminal(stderr) {
		p.out = stderr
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
	if done < p.done { // another pass over the input
		p.started = p.counted
	}
	p.done, p.counted = done, time.Now()
	if p.counted.After(p.due) {
		p.draw(p.describe(done, total, p.counted.Sub(p.started)))
	}
}

func (p *progress) describe(done, total int64, elapsed time.Duration) string {
	const cells = 20
	rate := p.amount(float64(done)/elapsed.Seconds()) + "/s"
	if done <= 0 || total < done {
		return fmt.Sprintf("%s %s, %s", p.label, p.amount(float64(done)), rate)
	}
	share := float64(done) / float64(total)
	left := time.Duration(float64(elapsed) * (1/share - 1)).Round(time.Second)
	bar := strings.Repeat("=", int(cells*share))
	return fmt.Sprintf("%s %3d%% [%-*s] %s, %v left", p.label, int(100*share), cells, bar, rate, left)
}

// amount writes n units to three digits, as in "1.5 GB" or "20M dots".
func (p *progress) amount(n float64) string {
	if p.unit == "B" {
		return chart.Amount(n, p.unit)
	}
	return chart.Count(n) + " " + p.unit
}

// tick shows a clock while there is nothing to count, as when a slow solver has read its input.
func (p *progress) tick() {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.out != nil && time.Since(p.counted) > time.Second/2 && time.Now().After(p.due) {
		p.draw(fmt.Sprint("working ", time.Since(p.started).Round(time.Second)))
	}
}

// finish removes the bar for good.
func (p *progress) finish() {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.width > 0 {
		p.draw("")
	}
	p.out = nil
}

// draw writes over the last line. It uses no escape codes, which some consoles lack.
func (p *progress) draw(line string) {
	if f, ok := p.out.(interface{ Fd() uintptr }); ok {
		// A line that wrapped could not be written over.
		if columns, _, err := term.GetSize(int(f.Fd())); err == nil && columns > 0 {
			line = line[:min(len(line), columns-1)]
		}
	}
	fmt.Fprintf(p.out, "\r%-*s\r", p.width, line)
	p.width, p.due = len(line), time.Now().Add(time.Second/10)
}
