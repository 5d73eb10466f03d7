package bisect

import (
	"strings"

	"github.com/foldhex/foldhex/internal/perf/render"
)

// text returns the report as a terminal shows it.
func (r *Report) text() string {
	var out strings.Builder
	_ = r.Write(&out, render.Text) // A Builder never fails.
	return out.String()
}
