package judge

import (
	"fmt"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/render"
)

// The most of any text that is quoted.
const (
	quotedLines   = 16
	quotedColumns = 90
)

// Quote returns text as indented lines for a terminal, under a title. Long text
// loses its middle, and control characters are escaped. Empty text gives "".
func Quote(title, text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	text = strings.TrimSuffix(text, "\n")
	var quoted strings.Builder
	fmt.Fprintf(&quoted, "  %s:\n", title)
	i, lines := -1, strings.Count(text, "\n")+1
	for line := range strings.SplitSeq(text, "\n") {
		switch i++; {
		case i < quotedLines/2 || i >= lines-quotedLines/2:
			fmt.Fprintln(&quoted, strings.TrimRight("    "+quoteLine(line), " "))
		case i == quotedLines/2:
			fmt.Fprintf(&quoted, "    (%d more lines)\n", lines-quotedLines)
		}
	}
	return quoted.String()
}

// quoteLine shortens a line, and names the invisible characters that inputs and outputs often have.
func quoteLine(line string) string {
	if short := fmt.Sprintf("%.*s", quotedColumns, line); len(short) < len(line) {
		line = short + "..."
	}
	names := strings.NewReplacer("\t", `\t`, "\r", `\r`, "\x1b", `\x1b`, "\ufeff", `\ufeff`)
	return render.Printable(names.Replace(line))
}

// Evidence quotes what the solver printed, and says how to settle an output that is ambiguous.
func (v Verdict) Evidence() string {
	text := Quote("it printed", string(v.Run.Stdout)) + Quote("on standard error", string(v.Run.Stderr))
	if v.Ambiguous {
		text += `  --extract picks the answers out. For "at 3, end 17, max 42": --extract 'end (\d+), max (\d+)'` + "\n"
	}
	return text
}
