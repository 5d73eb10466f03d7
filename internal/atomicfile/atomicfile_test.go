package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestFileIsWholeOrUntouched(t *testing.T) {
	folder := t.TempDir()
	name := filepath.Join(folder, "out.txt")
	for _, step := range []struct {
		text string
		err  error
		want string
	}{{"first", nil, "first"}, {"half", errors.New("disk full"), "first"}, {"second", nil, "second"}} {
		err := Write(name, func(w io.Writer) error {
			_, err := io.WriteString(w, step.text)
			return errors.Join(err, step.err)
		})
		got, _ := os.ReadFile(name)
		files, _ := os.ReadDir(folder)
		if !errors.Is(err, step.err) || string(got) != step.want || len(files) != 1 {
			t.Errorf("writing %q: error %v, content %q, files %v", step.text, err, got, files)
		}
	}
}
