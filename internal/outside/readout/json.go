package readout

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// fromJSON rewrites a JSON object or array as the lines that a solver would
// have printed, so that one set of rules serves both. Other text is unchanged.
func fromJSON(text string) string {
	// Decoding takes tens of bytes for each value, however short its text is.
	values := strings.Count(text, ",") + strings.Count(text, "[") + strings.Count(text, "{")
	if values > maxLines || !json.Valid([]byte(text)) {
		return text
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber() // a float64 would round large answers
	var value any
	_ = decoder.Decode(&value) // The text is valid.
	var lines strings.Builder
	writeValue(&lines, value, 0)
	return lines.String()
}

// maxDepth is how deep in a JSON value answers are looked for. Each level may copy
// the text below it, so without a limit the time would be quadratic.
const maxDepth = 16

func writeValue(lines *strings.Builder, value any, depth int) {
	if depth > maxDepth {
		return
	}
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			writeValue(lines, item, depth+1)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			writeMember(lines, key, value[key], depth+1)
		}
	default:
		fmt.Fprintln(lines, value)
	}
}

// writeMember drops the members whose key names an example, or no part: an object has no
// order that could tell which of its numbers is which.
func writeMember(lines *strings.Builder, key string, value any, depth int) {
	if isExample(key) {
		return
	}
	if _, nested := value.(map[string]any); nested || key == "picture" {
		writeValue(lines, value, depth)
		return
	}
	if at := findLabels(key + ":"); at == nil || at[0][1] < len(key) {
		return
	}
	var text strings.Builder
	writeValue(&text, value, depth)
	rows := strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
	if len(rows) > 1 && slices.ContainsFunc(rows, isRow) {
		fmt.Fprintf(lines, "%s:\n%s", key, &text)
	} else {
		fmt.Fprintf(lines, "%s: %s\n", key, strings.Join(rows, " "))
	}
}
