package roster

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/foldhex/foldhex/internal/outside/readout"
)

const club = `# Ann's and Bo's
[[solver]]
name = "Ann 🎄"
dir = "aoc"
build = "make 'day 13'"
run = "./day13 {}"
part = 2
extract = '= (\d+)'

[[solver]]
name = "Bo"
part1 = "python3 a.py"
part2 = "python3 b.py"
embeds = "in/13.txt"

[[solver]]
name = "walker"
puzzle = "hex"
part1 = "./walk"
self-timed = true
`

func TestParse(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(club)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		club, "\ufeff" + strings.ReplaceAll(club, "\n", "\r\n"), utf16, strings.Replace(club, "= 2", `= "2"`, 1),
	} {
		solvers, err := parse([]byte(text), "base", "fold", Limits{Run: 1, Build: 2})
		if err != nil || len(solvers) != 2 {
			t.Fatalf("%d solvers, %v", len(solvers), err)
		}
		ann, bo := solvers[0], solvers[1]
		if ann.Name != "Ann 🎄" || ann.Part != readout.Part2 || ann.Extract.String() != `= (\d+)` || ann.Timeout != 1 ||
			ann.Folder.Dir != filepath.Join(
				"base",
				"aoc",
			) || ann.Folder.Build.Timeout != 2 || !slices.Equal(ann.Folder.Build.Args, []string{"make", "day 13"}) {
			t.Errorf("got %#v in %#v", ann, ann.Folder)
		}
		if bo.Args[1] != "a.py" || bo.Part2Args[1] != "b.py" || bo.Folder.Dir != "base" || !bo.Folder.Embeds ||
			bo.Folder.Input != "in/13.txt" {
			t.Errorf("got %#v in %#v", bo, bo.Folder)
		}
	}
	if solvers, err := parse(
		[]byte(club),
		"base",
		"hex",
		Limits{},
	); err != nil || len(solvers) != 3 || !solvers[2].SelfTimed ||
		solvers[2].Part != readout.Part1 {
		t.Errorf("for hex: %#v, %v", solvers, err)
	}
}

func TestFaultsHaveTheirLine(t *testing.T) {
	const start = "[[solver]]\nname = 'a'\nrun = 'x'\n\n[[solver]]\n" // the next line is the sixth
	const named = start + "name = 'b'\n"
	for text, want := range map[string]string{
		"":                                                    "no solvers",
		"name = 'a'":                                          `1: unknown key "name"; expected [[solver]]`,
		"\n[[solvers]]\nname = 'a'":                           `2: unknown key "solvers"`,
		"solver = [\n{name = 'a'},\n]":                        `2: solver "a": no command`,
		"\n[solver]\nname = 'a'":                              "2: ",
		start + "run = 'x'":                                   "5: this solver has no name",
		start + "run = 'x'\nname = 'a'":                       `7: solver "a": the name is repeated from line 2`,
		start + "name = b":                                    "6: ",
		start + "name = 7":                                    "6: found a TOML integer; expected text",
		named:                                                 `5: solver "b": no command`,
		named + "rnu = 'x'":                                   `7: unknown key "rnu"; choose from name,`,
		named + "run = 'x'\nrun = 'y'":                        "8: ",
		named + "run = ' '":                                   "7: solver \"b\": run: the command is empty",
		named + "run = 'x \"y'":                               "7: solver \"b\": run: ",
		named + "\u00a0run = 'x'":                             "7: invalid character at start of key: U+00A0",
		named + "run =\u00a0'x'":                              "7: unexpected character U+00A0",
		named + "run\u00a0= 'x'":                              "U+00A0",
		named + "run = 'x'\u00a0":                             "7: expected newline but got U+00A0",
		named + "run = “x”":                                   "7: unexpected character U+201C '“'",
		named + "run = \"\\é\"":                               "7: invalid escape character U+00E9 'é'",
		named + "run = ['x']":                                 "7: found a TOML array",
		named + "run = 'x'\npart2 = 'y'":                      "7: solver \"b\": part1 and part2 stand in place of run",
		named + "part1 = 'x'\npart = 1":                       "8: solver \"b\": part goes with run",
		named + "run = 'x'\npart = 3":                         `8: solver "b": found the part 3`,
		named + "run = 'x'\npart = 'one'":                     `8: found the part "one"`,
		named + "run = 'x'\npuzzle = 'origami'":               `8: solver "b": found the puzzle "origami"`,
		named + "run = 'x'\nextract = '('":                    "8: solver \"b\": extract: ",
		named + "run = 'x'\nextract = \"\\d\"":                "single quotes",
		named + "run = 'x'\nembeds = '../in'":                 "8: solver \"b\": embeds must name a file inside dir",
		named + "run = 'x'\ninput-name = '/in'":               "8: solver \"b\": the input name",
		named + "puzzle = 'hex'\nbuild = 'make'":              `5: solver "b": no command`,
		named + "run = 'x'\nself-timed = true\nembeds = 'in'": "8: solver \"b\": a self-timed solver",
	} {
		if _, err := parse([]byte(text), ".", "fold", Limits{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(club))
	f.Add([]byte("solver = [{name = 'a', run = 'b'}]"))
	f.Fuzz(func(t *testing.T, text []byte) {
		solvers, _ := parse(text, ".", "hex", Limits{})
		for _, s := range solvers {
			if s.Name == "" || len(s.Args) == 0 {
				t.Errorf("accepted %#v", s)
			}
		}
	})
}
