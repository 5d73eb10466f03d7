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

// MaxUncutLine is the length of the longest title that [Format.Cut] can keep in one piece.
// Unless a text starts with data, Cut is always shown more than this of a chunk's end.
const MaxUncutLine = 1024

// A Format tells how a puzzle's text may be cut.
type Format struct {
	// Cut returns the last offset at which text may be split, or 0 if there is none.
	// A whole chunk without one is handed over as it is, for the parser to refuse.
	Cut func(text []byte) int
	// StartsWithData reports whether the first bytes of a text are plain data.
	// Only a text that starts otherwise can have titles or a byte order mark.
	StartsWithData func(head []byte) bool
	// MaxTitle is the length of the longest line that can be a title.
	MaxTitle int
}

// A chunk is a piece of the input that can be parsed on its own.
type chunk struct {
	from, to int64
	text     []byte   // It is nil until the chunk is loaded, unless it comes from a stream.
	start    Position // Only a stream's chunks know it, since a stream cannot be read again to count lines.
}

// A cutter deals out the chunks of a source in order.
type cutter struct {
	source *Source
	format Format
	offset int64 // where the next chunk starts
	done   bool
	glance int64 // how much of a chunk's end is searched for a cut before all of the chunk is

	stream   io.Reader // nil if the source can be read at any offset
	carry    []byte    // the bytes that were read past the last cut
	position Position  // where the next chunk starts
	failure  error     // A read error is held back until the text before it has been dealt out.
}

// newCutter treats a text with a byte order mark as a stream, since it has to be decoded in order.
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
	raw := bufio.NewReaderSize(source.reader(), bufferSize)
	c.stream = raw
	head, err := raw.Peek(headSize)
	if errors.Is(err, io.EOF) {
		c.stream = bytes.NewReader(head) // A terminal would wait for more if it were read again.
	} else if err != nil {
		return nil, err
	}
	if needsDecoding(head) {
		c.stream = transform.NewReader(c.stream, newDecoder())
	}
	return c, nil
}

func newDecoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Decode returns a whole text without its byte order mark and as UTF-8, in buf if it fits. It returns none on failure.
func Decode(buf, text []byte) []byte {
	decoded, _, err := transform.Append(newDecoder(), buf[:0], text)
	if err != nil {
		return nil
	}
	return decoded
}

// needsDecoding reports whether the decoder changes the first bytes of a text.
// If it does not, the text has no byte order mark, and the decoder would only copy it.
func needsDecoding(head []byte) bool { return !bytes.Equal(Decode(nil, head), head) }

// next returns the following chunk and sets done at the last. Calls must not overlap.
func (c *cutter) next(buf []byte) (chunk, error) {
	if c.stream != nil {
		return c.nextOfStream(buf)
	}
	from, to := c.offset, min(c.offset+ChunkSize, c.source.size)
	c.done = to == c.source.size
	if !c.done {
		// The last few bytes nearly always hold a cut. The workers then read the rest side by side.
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

// locate gives a fault in a loaded chunk its line and column. Unless the chunk
// comes from a stream, it counts the lines before it, and fails if they cannot be read again.
func (c *cutter) locate(fault *Fault, ch chunk) error {
	buf := make([]byte, min(ChunkSize, ch.from))
	for from := int64(0); c.stream == nil && from < ch.from; from += ChunkSize {
		text, err := c.source.section(from, min(from+ChunkSize, ch.from), buf)
		if err != nil {
			return err
		}
		ch.start = ch.start.After(text)
	}
	return fault.In(ch.text, ch.start)
}
