package corpus_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/foldhex/foldhex/internal/corpus"
	"github.com/foldhex/foldhex/paper"
)

type answer struct{ Part1, Part2 int64 }

func folder(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func TestReadFS(t *testing.T) {
	got, err := corpus.ReadFS[answer](folder(map[string]string{
		"hex/b.txt":     "nn",
		"hex/b.json":    `{"error": ":1:"}`,
		"hex/a.1.TXT":   "n,s\r\n",
		"hex/a.1.json":  `{"part1": 0, "part2": 1, "recipe": {}}`,
		"hex/README.md": "not an input",
	}), "hex")
	if err != nil {
		t.Fatal(err)
	}
	want := []corpus.Case[answer]{
		{Name: "a.1.TXT", Text: []byte("n,s\r\n"), Want: corpus.Want[answer]{Answer: answer{0, 1}}},
		{Name: "b.txt", Text: []byte("nn"), Want: corpus.Want[answer]{Error: ":1:"}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestReadFSRefuses(t *testing.T) {
	for _, tt := range []struct {
		files map[string]string
		want  string
	}{
		{map[string]string{"a.json": "{}"}, "no inputs"},
		{map[string]string{"a.txt": "n"}, "answer to a.txt"},
		{map[string]string{"a.txt": "n", "a.json": ""}, "a.json: unexpected end"},
		{map[string]string{"a.txt": "n", "a.json": `{"part1": 1}`},
			`a.json: expected a number for "part1" and a "part2"`},
		{map[string]string{"a.txt": "n", "a.json": `{"part1": null, "part2": 1}`},
			`a.json: expected a number for "part1"`},
		{map[string]string{"a.txt": "n", "a.json": `{"part1": 1, "part2": "AB"}`},
			`a.json: found "AB" for "part2", expected a whole number`},
		{map[string]string{"a.txt": "n", "a.json": `{"part1": 1, "part2": null}`}, `found null for "part2"`},
		{map[string]string{"a.txt": "n", "a.json": `{"part1": 1.5, "part2": 1}`},
			`found 1.5 for "part1", expected a whole number`},
		{map[string]string{"a.txt": "n", "a.json": `{"part1": 1e999999999, "part2": 1}`}, "expected a whole number"},
		{map[string]string{"a.txt": "n", "a.json": `{"error": true}`}, `found true for "error"`},
		{map[string]string{"a.txt": "n", "a.json": `[1, 2]`}, "a.json: expected an object"},
	} {
		_, err := corpus.ReadFS[answer](folder(tt.files), ".")
		if err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%v: got error %v, want %q", tt.files, err, tt.want)
		}
	}
}

func TestOrigamiAnswerFiles(t *testing.T) {
	for text, want := range map[string]string{
		`{"part1": "17", "part2": "AB", "dots": 9.0}`:  "",
		`{"part1": 17, "part2": null}`:                 "",
		`{"part1": 17, "part2": 5}`:                    `found 5 for "part2", expected letters`,
		`{"part1": 17, "part2": "", "origin": "0,0"}`:  `for "origin", expected two whole numbers`,
		`{"part1": 17, "part2": "", "picture": [1,2]}`: `found [1,2] for "picture", expected a list`,
	} {
		got, err := corpus.ReadFS[paper.Answer](folder(map[string]string{"a.txt": "", "a.json": text}), ".")
		if want == "" && (err != nil || got[0].Answer.Part1 != 17) ||
			want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestReadAnswer(t *testing.T) {
	dir := t.TempDir()
	input := filepath.Join(dir, "walk.in")
	if _, err := corpus.ReadAnswer[answer](input); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with no answer file: got %v, want fs.ErrNotExist", err)
	}

	const plain = "{\"part1\": 2,\r\n\"part2\": 3}\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{plain, "\ufeff" + plain, utf16, `{"part1": 2.0, "part2": "3"}`,
		`{"Part1": "2.00", "Part2": 0.3e1}`} {
		if err := os.WriteFile(filepath.Join(dir, "walk.json"), []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := corpus.ReadAnswer[answer](input); err != nil || got.Answer != (answer{2, 3}) {
			t.Errorf("%q: got %+v, %v", saved, got, err)
		}
	}
}
