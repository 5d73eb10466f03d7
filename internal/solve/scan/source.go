package scan

import (
	"bytes"
	"errors"
	"io"
	"os"
)

// errShrank is what a file gives that ends before the size it had when it was opened.
var errShrank = errors.New("the file shrank while it was being read")

// A Source is an input: text in memory, a regular file, or a stream.
// The first two can be read anywhere and again; a stream once, from its start.
type Source struct {
	text   []byte
	file   io.ReaderAt
	stream io.Reader
	size   int64 // -1 for a stream

	// Progress, if not nil, is told the bytes done so far and the size, or -1.
	// Calls do not overlap.
	Progress func(done, size int64)
	// Note, if not nil, is told of the first title, however many passes skip it.
	Note func(string)
}

// FromText returns a source that reads text in place.
func FromText(text []byte) Source { return Source{text: text, size: int64(len(text))} }

// FromReader returns a source for the rest of r.
// A [bytes.Buffer] is read in place, and a regular file in parallel. A pipe is widened.
func FromReader(r io.Reader) Source {
	switch r := r.(type) {
	case *bytes.Buffer:
		return FromText(r.Next(r.Len()))
	case *os.File:
		if rest, ok := takeRest(r); ok {
			return Source{file: rest, size: rest.Size()}
		}
		// Unlike Fd, Control leaves the file in a mode in which closing it ends a Read.
		if raw, err := r.SyscallConn(); err == nil {
			_ = raw.Control(WidenPipe) // If the file is closed, the first Read says so.
		}
	}
	return Source{stream: r, size: -1}
}

// takeRest returns the unread part of a regular file, and moves the file's offset to its end, as reading would.
func takeRest(f *os.File) (*io.SectionReader, bool) {
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	start, err := f.Seek(0, io.SeekCurrent)
	if err != nil || start >= info.Size() { // Files such as those in /proc have text, but a size of 0.
		return nil, false
	}
	if _, err := f.Seek(info.Size(), io.SeekStart); err != nil {
		return nil, false
	}
	return io.NewSectionReader(f, start, info.Size()-start), true
}

// Size returns the length of the input, or -1 for a stream.
func (s *Source) Size() int64 { return s.size }

// IsFile reports whether the input is a regular file.
func (s *Source) IsFile() bool { return s.file != nil }

// Report tells Progress that so many bytes are done.
func (s *Source) Report(done int64) {
	if s.Progress != nil {
		s.Progress(done, s.size)
	}
}

func (s *Source) noteOnce(text string) {
	if note := s.Note; note != nil {
		s.Note = nil
		note(text)
	}
}

// Head returns the first n bytes of text in memory or of a file. It reports its progress as a part of the whole.
func (s *Source) Head(n int64) *Source {
	report := func(done, _ int64) { s.Report(done) }
	return &Source{text: s.text[:min(n, int64(len(s.text)))], file: s.file, size: n, Progress: report, Note: s.noteOnce}
}

// Tail returns up to n bytes from the end, or nothing if they cannot be had.
func (s *Source) Tail(n int) []byte {
	from := max(0, s.size-int64(n))
	var buf []byte
	if s.file != nil {
		buf = make([]byte, s.size-from)
	}
	return s.Section(from, s.size, buf)
}

// Section returns the bytes from..to, or nothing if they cannot be had. A file is read into buf.
func (s *Source) Section(from, to int64, buf []byte) []byte {
	if s.stream != nil {
		return nil
	}
	text, _ := s.section(from, to, buf) // The caller meets any error again when it reads the whole input.
	return text
}

// section returns the bytes from..to of memory or of a file. Only a file needs buf.
func (s *Source) section(from, to int64, buf []byte) ([]byte, error) {
	if s.file == nil {
		return s.text[from:to], nil
	}
	buf = buf[:to-from]
	if _, err := (sizedFile{s.file}).ReadAt(buf, from); err != nil {
		return nil, err
	}
	return buf, nil
}

// reader returns the whole input as a stream.
func (s *Source) reader() io.Reader {
	switch {
	case s.stream != nil:
		return s.stream
	case s.file != nil:
		return io.NewSectionReader(sizedFile{s.file}, 0, s.size)
	}
	return bytes.NewReader(s.text)
}

// A sizedFile is asked only for bytes that it had when it was opened. If it ends before them, it has shrunk.
type sizedFile struct{ io.ReaderAt }

func (f sizedFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.ReaderAt.ReadAt(p, offset)
	if n == len(p) {
		return n, nil
	}
	if errors.Is(err, io.EOF) {
		err = errShrank
	}
	return n, err
}
