package corpus

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readMembers returns the members of an answer file's object, by their keys in lower case.
func readMembers(data []byte) (map[string]json.RawMessage, error) {
	// PowerShell redirects into UTF-16, and Notepad may add a byte order mark.
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	var object map[string]json.RawMessage
	err = cmp.Or(err, json.Unmarshal(data, &object))
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, errors.New(`expected an object such as {"part1": 17, "part2": 42}`)
	}
	members := map[string]json.RawMessage{}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		members[strings.ToLower(key)] = object[key]
	}
	return members, err
}

// decode reads the content of an answer file.
func decode[A any](data []byte) (want Want[A], err error) {
	members, err := readMembers(data)
	if err != nil {
		return want, err
	}
	if text := members["error"]; text != nil && json.Unmarshal(text, &want.Error) != nil {
		return want, unexpected("error", text, "text in quotes")
	}
	if want.Error != "" {
		return want, nil
	}
	if members["part1"] == nil || string(members["part1"]) == "null" || members["part2"] == nil {
		return want, errors.New(`expected a number for "part1" and a "part2", or an "error"`)
	}
	// Part 2 is a number in one puzzle, and letters or null in the other.
	hasLetters := json.Unmarshal([]byte(`{"part2": ""}`), new(A)) == nil
	for _, key := range []string{"part1", "part2", "dots", "steps"} {
		value := members[key]
		if value == nil || key == "part2" && hasLetters || key != "part2" && string(value) == "null" {
			continue
		}
		if members[key] = wholeNumber(value); members[key] == nil {
			return want, unexpected(key, value, "a whole number")
		}
	}
	err = json.Unmarshal(marshal(members), &want.Answer)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		key, _, _ := strings.Cut(strings.ToLower(mismatch.Field), ".")
		expected := map[string]string{
			"part2": "letters in quotes, or null", "origin": "two whole numbers", "picture": "a list of rows in quotes",
		}
		err = unexpected(key, members[key], expected[key])
	}
	return want, err
}

// wholeNumber returns 694 for 694.0, "694" and 6.94e2, as scripts and
// spreadsheets write it. It returns nil for anything that is no whole number.
func wholeNumber(value json.RawMessage) json.RawMessage {
	var number json.Number
	if json.Unmarshal(value, &number) != nil {
		return nil
	}
	if n, ok := new(big.Rat).SetString(number.String()); ok && n.IsInt() && n.Num().IsInt64() {
		return json.RawMessage(n.Num().String())
	}
	return nil
}

func unexpected(key string, value json.RawMessage, expected string) error {
	return fmt.Errorf("found %.40s for %q, expected %s", marshal(value), key, expected)
}
