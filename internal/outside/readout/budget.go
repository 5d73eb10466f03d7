package readout

import "iter"

// A solver can print megabytes, and searching a line for answers takes several
// regular expressions. These limits bound the time and the memory of a search.
// Lines that cannot hold an answer, such as a log between two labelled answers or
// the rows of a picture, are not searched and cost nothing of the budget.
const (
	maxLines = 1 << 20 // more than the tallest picture has
	budget   = 1 << 20 // bytes of the lines that are searched
	minCost  = 32      // A shorter line takes about as long as one of this many bytes.
)

// spend charges the budget for a piece of text, and reports whether the search may go on.
func (s *search) spend(text string) bool {
	s.spent += max(len(text), minCost)
	return !s.exhausted()
}

func (s *search) exhausted() bool { return s.spent > budget }

// each yields the sections for as long as the budget lasts.
func (s *search) each(sections []section) iter.Seq[section] {
	return func(yield func(section) bool) {
		for _, section := range sections {
			if !s.spend(section.text) || !yield(section) {
				return
			}
		}
	}
}
