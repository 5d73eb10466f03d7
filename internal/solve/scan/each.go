package scan

import "context"

// Each passes the chunks of a source to handle in order, on the calling goroutine, and stops at the first error.
// A [*Fault] from handle is returned as a [*SyntaxError].
func Each(ctx context.Context, source *Source, format Format, handle func(text []byte) error) error {
	return Run(ctx, source, format, serial(handle))
}

// A serial is a job with one worker, which does everything in Commit.
type serial func(text []byte) error

func (s serial) NewWorker() Worker        { return s }
func (serial) Threads() int               { return 1 }
func (serial) InOrder() bool              { return true }
func (serial) Prepare([]byte)             {}
func (s serial) Commit(text []byte) error { return s(text) }
func (serial) Finish()                    {}
