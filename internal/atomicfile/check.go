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
	var earlier []target
	for _, name := range outputs {
		if name == "" {
			continue
		}
		t, err := resolve(name)
		if err != nil {
			return err
		}
		if err := t.checkConflicts(earlier, inputs); err != nil {
			return err
		}
		if !t.inPlace() && soundsCompressed(name) {
			return fmt.Errorf("%s would not be compressed, whatever its name says: %w", name, ErrConflict)
		}
		earlier = append(earlier, t)
	}
	for _, t := range earlier {
		if t.inPlace() && t.descriptor < 0 {
			continue // Opening a named pipe waits for its reader, and closing it ends that reader.
		}
		f, err := create(t.name, 0)
		if err != nil {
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

func (t target) checkConflicts(outputs []target, inputs []string) error {
	if t.info != nil && t.info.Mode()&(fs.ModeCharDevice|fs.ModeSocket) != 0 {
		return nil // Writing to a terminal, a socket or /dev/null destroys nothing.
	}
	for _, other := range outputs {
		if t.sameAs(other) && (!t.inPlace() || !other.inPlace()) {
			return fmt.Errorf("%s and %s are the same file: %w", other.name, t.name, ErrConflict)
		}
	}
	for _, input := range inputs {
		info, err := os.Stat(input)
		if input == "-" {
			input = "on standard input"
			info, err = os.Stdin.Stat()
		}
		if err == nil && os.SameFile(t.info, info) {
			return fmt.Errorf("%s would overwrite the input %s: %w", t.name, input, ErrConflict)
		}
	}
	return nil
}
