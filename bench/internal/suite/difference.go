package suite

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
)

// difference names the fields in which an answer is wrong, a line for each. A new
// solver often fills only the two parts, so it also says how to fill the other fields.
func difference(got, want any) string {
	g, w := reflect.ValueOf(got), reflect.ValueOf(want)
	var text strings.Builder
	unfilled := false
	for field, wanted := range w.Fields() {
		if value := g.FieldByIndex(field.Index); !reflect.DeepEqual(value.Interface(), wanted.Interface()) {
			fmt.Fprintf(&text, "\n%s: got %s, want %s", field.Name, brief(value.Interface()), brief(wanted.Interface()))
			unfilled = unfilled || value.IsZero() && !strings.HasPrefix(field.Name, "Part")
		}
	}
	if unfilled {
		switch want.(type) {
		case paper.Answer:
			text.WriteString("\nEvery field counts: paper.NewAnswer(part1, dots) fills them all from the dots left after the last fold.")
		case hex.Answer:
			text.WriteString("\nEvery field counts: set Steps to the number of moves.")
		}
	}
	return text.String()
}

// brief prints a value, which may be a picture of a million cells.
func brief(value any) string {
	const limit = 100
	text := fmt.Sprintf("%+v", value)
	switch value.(type) {
	case string, []string:
		text = fmt.Sprintf("%q", value)
	}
	if len(text) > limit {
		return text[:limit] + "..."
	}
	return text
}
