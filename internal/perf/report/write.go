package report

import (
	"io"

	"github.com/foldhex/foldhex/internal/perf/render"
)

// Write writes the report. The caller shows its Notes.
func (r *Report) Write(w io.Writer, format render.Format) error {
	switch format {
	case render.Text:
		return r.writeSections(w, section.text)
	case render.Markdown:
		return r.writeSections(w, section.markdown)
	case render.CSV:
		return r.writeCSV(w)
	case render.JSON:
		return render.WriteJSON(w, r)
	default:
		return render.ErrFormat
	}
}
