package scan

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ChunkSize is the most text that a worker gets at once. It fits a core's own cache,
// so that a second look at a chunk costs no trip to memory.
const ChunkSize = 256 << 10

// MaxUncutLine is the length of the longest line whose start [Format.Cut] is sure to be shown,
// in a text that does not start with data.
const MaxUncutLine = 1024

// A Format tells how a puzzle's text may be cut.
type Format struct {
	// Cut returns the last offset at which text may be split, or 0 if there is none.
	// A whole chunk without one is handed over as it is, for the parser to refuse.
	Cut func(text []byte) int
	// StartsWithData reports whether the first bytes of a text are plain data.
	// Only a text that starts otherwise can have titles or a byte order mark.
	StartsWithData func(head []byte) bool
}

// A chunk is a piece of the input that can be parsed on its own.
type chunk struct {
	from, to int64
	text     []byte   // A file's is nil until it is loaded.
	start    Position // Known only for a stream, which cannot be read again to count lines.
}

// A cutter deals out the chunks of a source in order.
type cutter struct {
	source *Source
	format Format
	offset int64
	done   bool
	glance int64 // the bytes at the end of a chunk in which a cut is looked for first

	stream   io.Reader // nil if the source is read in place
	carry    []byte    // what followed the last cut
	position Position
	failure  error // the read error that comes after the text read before it
}

func newCutter(source *Source, format Format) (*cutter, error) {
	const headSize = 4
	c := &cutter{source: source, format: format, glance: 64}
	if source.stream == nil {
		head, err := source.section(0, min(headSize, source.size), make([]byte, headSize))
		if err != nil || format.StartsWithData(head) {
			return c, err
		}
		if !needsDecoding(head) {
			c.glance = 2 * MaxUncutLine // Cut has to see the whole of a title to keep it in one piece.
			return c, nil
		}
	}
	bufferSize := headSize
	if c.source.text == nil {
		bufferSize = 32 << 10 // The decoder's small reads would each be a system call.
	}
	raw := bufio.NewReaderSize(stickyErrors(source.reader()), bufferSize)
	c.stream = raw
	if head, _ := raw.Peek(headSize); needsDecoding(head) {
		c.stream = transform.NewReader(raw, newDecoder())
	}
	return c, nil
}

func newDecoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// needsDecoding reports whether the decoder changes the first bytes of a text.
// If it does not, the text has no byte order mark, and the decoder would only copy it.
func needsDecoding(head []byte) bool {
	decoded, _, err := transform.Bytes(newDecoder(), head)
	return err != nil || !bytes.Equal(decoded, head)
}

// needsBuffer reports whether chunks have to be copied from somewhere.
func (c *cutter) needsBuffer() bool { return c.stream != nil || c.source.file != nil }

// next returns the following chunk and sets done at the last. Calls must not overlap.
func (c *cutter) next(buf []byte) (chunk, error) {
	if c.stream != nil {
		return c.nextOfStream(buf)
	}
	from, to := c.offset, min(c.offset+ChunkSize, c.source.size)
	c.done = to == c.source.size
	if !c.done {
		// A glance at the end nearly always finds the cut, and the rest is read in parallel.
		for _, glance := range [...]int64{c.glance, ChunkSize} {
			end, err := c.source.section(to-glance, to, buf)
			if err != nil {
				return chunk{}, err
			}
			if cut := c.format.Cut(end); cut > 0 {
				to += int64(cut) - glance
				break
			}
		}
	}
	c.offset = to
	return chunk{from: from, to: to}, nil
}

func (c *cutter) nextOfStream(buf []byte) (chunk, error) {
	if c.failure != nil {
		return chunk{}, c.failure
	}
	// io.ReadFull would pass a reader's own ErrUnexpectedEOF off as the end of the text.
	n, err := copy(buf, c.carry), error(nil)
	for n < len(buf) && err == nil {
		var more int
		more, err = c.stream.Read(buf[n:])
		n += more
	}
	cut := c.format.Cut(buf[:n])
	switch {
	case errors.Is(err, io.EOF):
		c.done, cut = true, n
	case err != nil:
		c.failure = err
	case cut == 0:
		cut = n
	}
	c.carry = append(c.carry[:0], buf[cut:n]...)
	ch := chunk{from: c.offset, to: c.offset + int64(cut), text: buf[:cut], start: c.position}
	c.offset, c.position = ch.to, c.position.After(ch.text)
	return ch, nil
}

// load returns the text of a chunk. Calls may overlap.
func (c *cutter) load(ch chunk, buf []byte) ([]byte, error) {
	if c.stream != nil {
		return ch.text, nil
	}
	return c.source.section(ch.from, ch.to, buf)
}

// locate returns the syntax error for a fault in a loaded chunk, or the error of reading the text before it.
func (c *cutter) locate(fault *Fault, ch chunk) error {
	start, err := c.startOf(ch)
	if err != nil {
		return err
	}
	return fault.In(ch.text, start)
}

// startOf returns where a chunk starts, counting the lines before it if that was put off.
func (c *cutter) startOf(ch chunk) (Position, error) {
	if c.stream != nil {
		return ch.start, nil
	}
	var p Position
	buf := make([]byte, min(ChunkSize, ch.from))
	for from := int64(0); from < ch.from; from += ChunkSize {
		text, err := c.source.section(from, min(from+ChunkSize, ch.from), buf)
		if err != nil {
			return p, err
		}
		p = p.After(text)
	}
	return p, nil
}

// A stickyReader repeats its first error, which a look ahead would otherwise use up.
type stickyReader struct {
	r   io.Reader
	err error
}

func stickyErrors(r io.Reader) io.Reader { return &stickyReader{r: r} }

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}
