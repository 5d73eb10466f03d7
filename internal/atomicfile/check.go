package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrConflict marks an output whose name is a wrong call, such as that of an input.
var ErrConflict = errors.New("name another output")

// Check returns the error that writing the outputs would meet, such as a missing
// folder or a read-only file, and changes nothing. It returns [ErrConflict] if an
// output is one of the inputs or an earlier output, under any name or link, or if its
// name promises compression.
//
// Empty names are skipped, so that unset flags can be passed. The input "-" is standard input.
func Check(outputs, inputs []string) error {
	var earlier []*file
	for _, name := range outputs {
		if name == "" {
			continue
		}
		f, err := resolve(name)
		if err != nil {
			return err
		}
		if err := f.checkConflicts(earlier, inputs); err != nil {
			return err
		}
		if !f.inPlace() && soundsCompressed(name) {
			return fmt.Errorf("%s would not be compressed, whatever its name says: %w", name, ErrConflict)
		}
		earlier = append(earlier, f)
	}
	for _, f := range earlier {
		if f.inPlace() && f.descriptor < 0 {
			continue // Opening a named pipe waits for its reader, and closing it ends that reader.
		}
		if err := f.open(0); err != nil {
			return err
		}
		f.discard()
	}
	return nil
}

func soundsCompressed(name string) bool {
	const extensions = ".gz .gzip .tgz .bz2 .xz .lzma .lz .lz4 .zst .zstd .br .z .zip .7z .rar"
	return slices.Contains(strings.Fields(extensions), strings.ToLower(filepath.Ext(name)))
}

func (f *file) checkConflicts(outputs []*file, inputs []string) error {
	if f.info != nil && f.info.Mode()&(fs.ModeCharDevice|fs.ModeSocket) != 0 {
		return nil // Writing to a terminal, a socket or /dev/null destroys nothing.
	}
	for _, other := range outputs {
		if f.sameAs(other) && (!f.inPlace() || !other.inPlace()) {
			return fmt.Errorf("%s and %s are the same file: %w", other.name, f.name, ErrConflict)
		}
	}
	for _, input := range inputs {
		info, err := os.Stat(input)
		if input == "-" {
			input = "on standard input"
			info, err = os.Stdin.Stat()
		}
		if err == nil && os.SameFile(f.info, info) {
			return fmt.Errorf("%s would overwrite the input %s: %w", f.name, input, ErrConflict)
		}
	}
	return nil
}
