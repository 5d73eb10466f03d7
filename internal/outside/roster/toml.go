package roster

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const knownKeys = "name, puzzle, dir, build, run, part1, part2, part, extract, input-name, embeds, self-timed"

// errorAt returns a mistake on one line of a roster, counted from 1.
func errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%d: %s", line, fmt.Sprintf(format, args...))
}

// keyLines holds the line of each key of a solver, and under "" that of its table.
type keyLines map[string]int

func (k keyLines) of(key string) int { return cmp.Or(k[key], k[""], 1) }

func decode(text []byte) ([]entry, error) {
	// Decoding replaces what is malformed, and so has no error to report.
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	var file struct {
		Solver []entry `toml:"solver"`
	}
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&file); err != nil {
		return nil, reword(err, text)
	}
	for i, lines := range findLines(text) {
		if i < len(file.Solver) {
			file.Solver[i].lines = lines
		}
	}
	return file.Solver, nil
}

// reword gives the decoder's error its line, and leaves Go's types out of it.
func reword(err error, text []byte) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		key := first.Key()
		if len(key) == 1 {
			return errorAt(line, "unknown key %.40q; expected [[solver]] above a solver's keys", key[0])
		}
		return errorAt(line, "unknown key %.40q; choose from %s", key[len(key)-1], knownKeys)
	}
	fault, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return errorAt(1, "%v", err)
	}
	line, column := fault.Position()
	message := strings.TrimPrefix(fault.Error(), "toml: ")
	// The decoder names at most the first byte of a character. For an escape it points at the backslash.
	rest := bytes.TrimPrefix(bytes.Split(text, []byte("\n"))[line-1][column-1:], []byte(`\`))
	if r, size := utf8.DecodeRune(rest); size > 1 {
		message = strings.Replace(message, fmt.Sprintf("%#U", rest[0]), fmt.Sprintf("%#U", r), 1)
		if !strings.Contains(message, "U+") {
			message += fmt.Sprintf(", found %#U", r)
		}
	}
	if found, _, mistyped := strings.Cut(message, " into "); mistyped {
		message = strings.Replace(found, "cannot decode", "found a", 1)
		message += "; expected text in quotes, or true or false for self-timed"
	} else if strings.Contains(message, "escape") {
		message += `; write text that has a backslash in single quotes, as in '\d+'`
	}
	return errorAt(line, "%s", message)
}

// findLines returns the lines of each solver of a valid file, which the decoder does not keep.
func findLines(text []byte) (solvers []keyLines) {
	var parser unstable.Parser
	line, counted := 1, uint32(0)
	lineOf := func(node *unstable.Node) int { // nodes come in order
		line += bytes.Count(text[counted:max(counted, node.Raw.Offset)], []byte("\n"))
		counted = max(counted, node.Raw.Offset)
		return line
	}
	var visit func(node *unstable.Node)
	visit = func(node *unstable.Node) {
		switch node.Kind {
		case unstable.ArrayTable, unstable.Table:
			solvers = append(solvers, keyLines{"": lineOf(node.Child())})
		case unstable.InlineTable:
			solvers = append(solvers, keyLines{"": lineOf(node)})
		case unstable.Key:
			if len(solvers) > 0 { // the decoder ignores the case of keys
				solvers[len(solvers)-1][strings.ToLower(string(node.Data))] = lineOf(node)
			}
		}
		for children := node.Children(); children.Next(); {
			visit(children.Node())
		}
	}
	for parser.Reset(text); parser.NextExpression(); {
		visit(parser.Expression())
	}
	return solvers
}
