package judge

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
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
			fmt.Fprintln(&quoted, strings.TrimRight("    "+Printable(line), " "))
		case i == quotedLines/2:
			fmt.Fprintf(&quoted, "    (%d more lines)\n", lines-quotedLines)
		}
	}
	return quoted.String()
}

// Printable shortens a line and escapes what a terminal would act on or hide.
func Printable(line string) string {
	var shown strings.Builder
	column := 0
	for _, r := range line {
		if column++; column > quotedColumns {
			return shown.String() + "..."
		}
		if strconv.IsPrint(r) {
			shown.WriteRune(r)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return shown.String()
}

// Evidence quotes what the solver printed, and the ways to read it if there are several.
func (v Verdict) Evidence() string {
	text := Quote("it printed", string(v.Run.Stdout)) + Quote("on standard error", string(v.Run.Stderr))
	for i, reading := range v.Readings {
		text += Quote([]string{"that can be read as", "or as"}[min(i, 1)], reading.String())
		if reading.Extract != "" {
			text += "    which this settles: --extract " + ShellWords(reading.Extract) + "\n"
		}
	}
	return text
}

// ShellWords quotes words for a POSIX shell.
func ShellWords(words ...string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_@%+=:,./-", r)
	}
	quoted := slices.Clone(words)
	for i, word := range words {
		if word == "" || strings.ContainsFunc(word, special) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
