package scan

import (
	"context"
	"errors"
)

// Each passes the chunks of a source to handle in order, on the calling goroutine, and stops at the first error.
// A [*Fault] from handle is returned as a [*SyntaxError].
func Each(ctx context.Context, source *Source, format Format, handle func(text []byte) error) error {
	cutter, err := newCutter(source, format)
	if err != nil {
		return err
	}
	var buf []byte
	if cutter.needsBuffer() {
		array := buffers.Get().(*[ChunkSize]byte)
		defer buffers.Put(array)
		buf = array[:]
	}
	for !cutter.done {
		if err := ctx.Err(); err != nil {
			return err
		}
		ch, err := cutter.next(buf)
		if err != nil {
			return err
		}
		if ch.text, err = cutter.load(ch, buf); err != nil {
			return err
		}
		if err := handle(ch.text); err != nil {
			if fault, ok := errors.AsType[*Fault](err); ok {
				return cutter.locate(fault, ch)
			}
			return err
		}
		source.Report(ch.to)
	}
	return nil
}
