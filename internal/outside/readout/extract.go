package readout

import (
	"bytes"
	"regexp"
)

// Extract returns the matches of re in output, or their groups, each on a line
// of its own. A group named part1 or part2 gets that label. A nil re keeps all.
func Extract(output []byte, re *regexp.Regexp) []byte {
	if re == nil {
		return output
	}
	var lines []byte
	// Further matches would change nothing, since these already make too many lines to read.
	for _, match := range re.FindAllSubmatchIndex(output, maxLines/max(1, re.NumSubexp())+2) {
		for i := min(1, re.NumSubexp()); i <= re.NumSubexp(); i++ {
			if start, end := match[2*i], match[2*i+1]; start >= 0 {
				if name := re.SubexpNames()[i]; name == "part1" || name == "part2" {
					lines = append(lines, name+":\n"...)
				}
				lines = append(lines, output[start:end]...)
			}
			lines = append(lines, '\n')
		}
	}
	return bytes.TrimSuffix(lines, []byte("\n"))
}
