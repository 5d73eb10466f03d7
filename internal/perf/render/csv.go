package render

import (
	"strconv"
	"strings"
)

// Inert returns a cell that a spreadsheet will not read as a formula.
func Inert(s string) string {
	s = Printable(s)
	if strings.IndexAny(strings.TrimLeft(s, " "), "=+-@") == 0 {
		return "'" + s
	}
	return s
}

// CSVNumber returns a cell for a number, which is empty for nil.
func CSVNumber(x *float64) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(*x, 'g', 10, 64)
}
