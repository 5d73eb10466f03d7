// Package corpus names, reads and writes inputs that come with their answers.
//
// An input is NAME.txt. Its answer file, NAME.json, holds the object that
// "foldhex fold --json" or "foldhex hex --json" prints, and may hold more keys.
// The answer file {"error": "TEXT"} says that the input must be refused with
// TEXT in the message.
//
// The type parameter A is the puzzle's answer type, paper.Answer or hex.Answer.
package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Want is what an answer file expects of a solver.
type Want[A any] struct {
	Answer A      // the answer, when Error is empty
	Error  string // if not empty, the input is bad and the message must contain this
}

// A Case is an input with its expected result.
type Case[A any] struct {
	Name string // the input's file name, such as "crlf.txt"
	Text []byte // the input, exactly as stored
	Want[A]
}

// ReadFS reads every NAME.txt in dir, in order of name. An input without an
// answer file is an error, and so is a folder without inputs: either would let
// a check pass that checked less than its user believes.
func ReadFS[A any](fsys fs.FS, dir string) ([]Case[A], error) {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		return nil, err
	}
	readFile := func(name string) ([]byte, error) { return fs.ReadFile(fsys, name) }
	var cases []Case[A]
	for _, entry := range entries {
		if entry.IsDir() || !strings.EqualFold(path.Ext(entry.Name()), ".txt") {
			continue
		}
		input := path.Join(dir, entry.Name())
		c := Case[A]{Name: entry.Name()}
		if c.Text, err = readFile(input); err != nil {
			return nil, err
		}
		if c.Want, err = readAnswer[A](input, readFile); err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, errors.New("no inputs: expected NAME.txt files, each with its answer in NAME.json")
	}
	return cases, nil
}

// ReadAnswer reads the answer file that stands beside the named input.
// If there is none, the error matches [fs.ErrNotExist].
func ReadAnswer[A any](input string) (Want[A], error) { return readAnswer[A](input, os.ReadFile) }

func readAnswer[A any](input string, readFile func(string) ([]byte, error)) (want Want[A], err error) {
	data, err := readFile(AnswerName(input))
	if err != nil {
		return want, fmt.Errorf("answer to %s: %w", input, err)
	}
	if want, err = decode[A](data); err != nil {
		return want, fmt.Errorf("%s: %w", AnswerName(input), err)
	}
	return want, nil
}

// AnswerName returns the name of the answer file that belongs to an input.
func AnswerName(input string) string {
	return strings.TrimSuffix(input, filepath.Ext(input)) + ".json"
}
