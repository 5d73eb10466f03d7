package readout

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Extract returns the matches of re in output, or their groups, each on a line
// of its own. A group named part1 or part2 gets that label. A nil re keeps all.
func Extract(output []byte, re *regexp.Regexp) []byte {
	if re == nil {
		return output
	}
	var lines []byte
	// Further matches would change nothing, since these already make too many lines to read.
	for _, match := range re.FindAllSubmatchIndex(output, maxLines/max(1, re.NumSubexp())+2) {
		for i := min(1, re.NumSubexp()); i <= re.NumSubexp(); i++ {
			if start, end := match[2*i], match[2*i+1]; start >= 0 {
				if name := re.SubexpNames()[i]; name == "part1" || name == "part2" {
					lines = append(lines, name+":\n"...)
				}
				lines = append(lines, output[start:end]...)
			}
			lines = append(lines, '\n')
		}
	}
	return bytes.TrimSuffix(lines, []byte("\n"))
}

// A Reading is one way to understand an ambiguous output.
type Reading struct {
	Answer
	Extract string // a regular expression for [Extract] that leaves only this reading; empty if none was found
}

// maxReread is the longest output whose readings are sought, since each try reads it again.
const maxReread = 64 << 10

// Readings returns two ways to read an ambiguous output: with the answers that come
// first, and with those that come last. It is empty if those do not differ, or the output is long.
func (r Reader) Readings(ctx context.Context, output []byte, asked Part) []Reading {
	if len(output) > maxReread {
		return nil
	}
	var readings []Reading
	for _, tie := range []tieBreak{takeFirst, takeLast} {
		s := search{ctx: ctx, asked: asked, tie: tie}
		answer, err := r.search(&s, plainText(output))
		if err != nil {
			return nil
		}
		readings = append(readings, Reading{answer, r.settle(string(output), s, answer)})
	}
	if readings[0].String() == readings[1].String() {
		return nil
	}
	return readings
}

const (
	anything    = `(?s:.*)`
	shortestGap = `(?s:.*?)`
)

// settle tries a few expressions for [Extract], and returns the simplest that gives the wanted answer.
func (r Reader) settle(output string, s search, want Answer) string {
	spans := locate(output, s.chosen, s.tie)
	for _, named := range []bool{false, true} {
		for linesAbove := range 2 {
			steps := describe(output, spans, linesAbove, named)
			for _, expr := range []string{steps, steps + anything, anything + steps, strings.ReplaceAll(steps, shortestGap, anything)} {
				re, err := regexp.Compile("(?m)" + expr)
				if err != nil || spans == nil || strings.ContainsFunc(expr, unicode.IsControl) {
					return ""
				}
				if got, err := r.Read(s.ctx, Extract([]byte(output), re), s.asked); err == nil && got.String() == want.String() {
					return re.String()
				}
			}
		}
	}
	return ""
}

// A span is where a chosen value stands in the output, with an expression for values of its kind.
type span struct {
	start, end int
	part       Part
	expr       string
}

// locate finds the values in the output, in their order there. It returns nil if one is not spelled as it was read.
func locate(output string, values []value, tie tieBreak) (spans []span) {
	starts := []int{0}
	for line := range strings.Lines(output) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	for _, v := range values {
		if v.line+max(v.rows, 1) >= len(starts) {
			return nil
		}
		start, end := starts[v.line], starts[v.line+max(v.rows, 1)]
		if v.rows > 0 {
			start += len(v.text)
			cells := slices.Compact(slices.Sorted(slices.Values([]rune(output[min(start, end):end] + " \n"))))
			spans = append(spans, span{min(start, end), end, v.part, "[" + strings.ReplaceAll(literal(string(cells)), "-", `\-`) + "]+"})
			continue
		}
		var found []span
		for _, at := range valueText.re().FindAllStringIndex(output[start:end], -1) {
			s := span{start + at[0], start + at[1], v.part, `\d+`}
			if text := output[s.start:s.end]; strings.EqualFold(text, v.text) && !slices.Contains(startsOf(spans), s.start) {
				if _, err := strconv.Atoi(text); err != nil {
					s.expr = `[\w?]+`
				}
				found = append(found, s)
			}
		}
		if found == nil {
			return nil
		}
		// Beside a label the last is safest, as the label's own digit comes before it.
		if tie == takeFirst && !label.re().MatchString(output[start:end]) {
			found = found[:1]
		}
		spans = append(spans, found[len(found)-1])
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	return spans
}

func startsOf(spans []span) (starts []int) {
	for _, s := range spans {
		starts = append(starts, s.start)
	}
	return starts
}

var (
	valueText = pattern{expr: `\x1b\[[0-9;]*m|\d+|[\pL?]+`}
	numerals  = pattern{expr: `\d+(?:\\\.\d+)?`} // in quoted text
)

// describe returns an expression that captures the spans, each after the text
// that leads up to it from the start of its line, or of a line above.
func describe(output string, spans []span, linesAbove int, named bool) string {
	var expr strings.Builder
	done := 0
	for i, s := range spans {
		from := strings.LastIndexByte(output[:s.start], '\n') + 1
		for range linesAbove {
			from = strings.LastIndexByte(strings.TrimRight(output[:from], "\r\n"), '\n') + 1
		}
		switch {
		case i == 0:
			expr.WriteString("^")
		case from >= done:
			expr.WriteString(shortestGap + "^")
		}
		group := "("
		if named {
			group = fmt.Sprintf("(?P<part%d>", s.part)
		}
		expr.WriteString(generalize(output[min(max(from, done), s.start):s.start]) + group + s.expr + ")")
		done = s.end
	}
	return expr.String()
}

// generalize returns an expression for text as it would be for another input:
// any number may differ, but for the 1 and 2 of a label.
func generalize(text string) string {
	hasLabel := label.re().MatchString(text)
	return escapeControls.Replace(numerals.re().ReplaceAllStringFunc(regexp.QuoteMeta(text), func(number string) string {
		switch {
		case hasLabel && (number == "1" || number == "2"):
			return number
		case strings.Contains(number, "."):
			return `[\d.]+`
		}
		return `\d+`
	}))
}

var escapeControls = strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`, "\x1b", `\x1b`)

func literal(text string) string { return escapeControls.Replace(regexp.QuoteMeta(text)) }
