//go:build !linux

package measure

// opens calls work. This system cannot tell which files it opened, so any of them may have been.
func opens(_ string, files []string, work func() error) (bool, error) {
	return len(files) > 0, work()
}
