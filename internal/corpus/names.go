package corpus

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/foldhex/foldhex/internal/atomicfile"
)

// checkNames returns the answer files to write with an input, or why they cannot be
// written. There are two if the input is a link to a file that has answers of its own,
// which would otherwise go stale.
func checkNames(input string) ([]string, error) {
	own := AnswerName(input)
	if strings.EqualFold(input, own) {
		return nil, fmt.Errorf("the answers would overwrite %s: name the input %s.txt, or %w",
			input, strings.TrimSuffix(own, ".json"), atomicfile.ErrConflict)
	}
	if err := atomicfile.Check([]string{input, own}, nil); err != nil {
		return nil, err
	}
	if _, err := os.Stat(own); err == nil && !isAnswerFile(own) {
		return nil, fmt.Errorf("the answers would overwrite %s, which is no answer file: %w",
			own, atomicfile.ErrConflict)
	}
	if other := findNamesake(input); other != "" {
		return nil, fmt.Errorf("%s and %s would share the answer file %s: %w",
			other, input, own, atomicfile.ErrConflict)
	}
	if target, err := filepath.EvalSymlinks(input); err == nil && findNamesake(target) == "" {
		if second := AnswerName(target); !atomicfile.SameFile(own, second) && isAnswerFile(second) {
			return []string{own, second}, nil
		}
	}
	return []string{own}, nil
}

func isAnswerFile(name string) bool {
	const maxBytes = 16 << 20 // more than the largest picture takes
	data := readStart(name, maxBytes)
	want, err := decode[json.RawMessage](data)
	if want.Error != "" {
		// Many files that are not ours have an "error" among their keys.
		var keys map[string]json.RawMessage
		return json.Unmarshal(data, &keys) == nil && len(keys) == 1
	}
	return err == nil
}

// findNamesake returns another input whose answer file has the same name as input's, or "".
// Other files may share the stem, such as walk.png and walk.py beside walk.txt.
func findNamesake(input string) string {
	folder, base := filepath.Split(input)
	entries, _ := os.ReadDir(cmp.Or(folder, ".")) // A folder can be writable and yet not be listed.
	for _, entry := range entries {
		other := folder + entry.Name()
		sharesStem := other != input && AnswerName(entry.Name()) == AnswerName(base)
		if sharesStem && !entry.IsDir() && !atomicfile.SameFile(input, other) && isInput(other) {
			return other
		}
	}
	return ""
}

// isInput reports whether a file is NAME.txt, or has a line of either puzzle near its start.
func isInput(name string) bool {
	dotOrMoves := regexp.MustCompile(`(?im)^(\d+, ?\d+$|[ns][ew]?(, ?[ns][ew]?(,|$)|$))`)
	return strings.EqualFold(filepath.Ext(name), ".txt") ||
		dotOrMoves.Match(bytes.ReplaceAll(readStart(name, 1024), []byte("\r"), []byte("\n")))
}

// readStart returns the first n bytes of a regular file's text, or as many as can be read.
func readStart(name string, n int64) []byte {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer f.Close()
	text, _ := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), n))
	return text
}
