package results

import (
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/lazyregexp"
)

// maxLine is how much of a line is kept. A longer one loses its middle: go test
// writes a benchmark's name at the start of a line and its numbers at the end.
const maxLine = 32 << 10

// A LineSplitter is a writer that calls Emit for each line, whether it ends in
// LF, CRLF or CR.
type LineSplitter struct {
	Emit    func(line string)
	partial []byte
	afterCR bool
}

func (s *LineSplitter) Write(p []byte) (int, error) {
	for _, c := range p {
		switch {
		case c == '\n' && s.afterCR: // The CR has ended the line.
		case c == '\n' || c == '\r':
			s.endLine()
		case len(s.partial) == maxLine:
			s.partial = append(slices.Delete(s.partial, maxLine/4, maxLine-maxLine/4), c)
		default:
			s.partial = append(s.partial, c)
		}
		s.afterCR = c == '\r'
	}
	return len(p), nil
}

func (s *LineSplitter) endLine() {
	line := string(s.partial)
	s.partial = s.partial[:0]
	s.Emit(line)
}

// Flush emits a last line that has no line end.
func (s *LineSplitter) Flush() {
	if len(s.partial) > 0 {
		s.endLine()
	}
}

var (
	// Colour codes, the byte order mark of an appended file, and the ^V with
	// which -test.v=test2json marks its lines.
	invisible = lazyregexp.New("\x1b\\[[0-9;?]*[A-Za-z]|\ufeff|\x16")

	timestamp = lazyregexp.New(`^(?:` +
		`(?:[^\t]+\t[^\t]+\t)?\d{4}-\d\d-\d\dT[\d:.]+Z(?: \d\d[OE]\+?)?` + // GitHub's job and step; GitLab's stream
		`|\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} [ \d]\d )?` + // a date, if any, and then a time
		`\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[-+]\d\d:?\d\d| UTC)?\]?:?` +
		`|#\d+ \d+\.\d+|\[ *\d+\.\d+s?\]` + // seconds since the start, as from docker build
		`)(?:[ \t]|$)`)
)

// undecorate removes what terminals and CI systems add to a line.
func undecorate(line string) string {
	if strings.ContainsAny(line, "\x1b\x16") || strings.Contains(line, "\ufeff") {
		line = invisible().ReplaceAllString(line, "")
	}
	if strings.Count(line[:min(len(line), 200)], ":") >= 2 || strings.IndexAny(line, "#[") == 0 {
		line = line[len(timestamp().FindString(line)):]
	}
	return strings.ReplaceAll(line, "\u00a0", " ") // as copied from a web page
}
