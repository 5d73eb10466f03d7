package reach

import (
	"encoding/binary"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// Opens calls work, and reports whether any process opened one of the files meanwhile, or
// a folder above one. If it cannot tell, it reports true. The names are relative to root.
//
// The log that go test keeps for its cache would miss what is read in init, in TestMain,
// by C code and by other programs. The kernel sees all of them.
func Opens(root string, files []string, work func() error) (bool, error) {
	watcher, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return true, work()
	}
	defer unix.Close(watcher)
	folders, watched := map[uint32]string{}, map[string]bool{}
	for _, name := range files {
		for dir := path.Dir(name); !watched[dir]; dir = path.Dir(dir) {
			watched[dir] = true
			id, err := unix.InotifyAddWatch(watcher, filepath.Join(root, dir), unix.IN_OPEN)
			if err == nil {
				folders[uint32(id)] = dir
			} else if !errors.Is(err, unix.ENOENT) {
				return true, work()
			}
		}
	}
	if err := work(); err != nil {
		return true, err
	}
	for buffer := make([]byte, 64<<10); ; {
		n, err := unix.Read(watcher, buffer)
		if err != nil {
			return !errors.Is(err, unix.EAGAIN), nil
		}
		// An event is four numbers and a padded name, which is empty for the watched folder itself.
		for events := buffer[:n]; len(events) > 0; {
			id, mask := binary.NativeEndian.Uint32(events), binary.NativeEndian.Uint32(events[4:])
			end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(events[12:])
			name := strings.TrimRight(string(events[unix.SizeofInotifyEvent:end]), "\x00")
			_, found := slices.BinarySearch(files, path.Join(folders[id], name))
			if found || name == "" || mask&unix.IN_Q_OVERFLOW != 0 {
				return true, nil
			}
			events = events[end:]
		}
	}
}
