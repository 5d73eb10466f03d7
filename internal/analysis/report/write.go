package report

import (
	"io"

	"github.com/foldhex/foldhex/internal/analysis/table"
)

// Write writes the report. The caller shows its Notes.
func (r *Report) Write(w io.Writer, format table.Format) error {
	switch format {
	case table.Text:
		return r.writeSections(w, section.text)
	case table.Markdown:
		return r.writeSections(w, section.markdown)
	case table.CSV:
		return r.writeCSV(w)
	case table.JSON:
		return table.WriteJSON(w, r)
	default:
		return table.ErrFormat
	}
}
