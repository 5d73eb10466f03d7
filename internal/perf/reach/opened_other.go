//go:build !linux

package reach

// Opens calls work. This system cannot tell which files it opened, so any of them may have been.
func Opens(_ string, files []string, work func() error) (bool, error) {
	return len(files) > 0, work()
}
