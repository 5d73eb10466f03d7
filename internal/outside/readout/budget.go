package readout

import "slices"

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

// afford returns as many of the sections as the budget pays for.
func (s *search) afford(sections []section) []section {
	return sections[:firstOrEnd(sections, func(section section) bool { return !s.spend(section.text) })]
}

// firstOrEnd returns the index of the first item that matches, or else the number of items.
func firstOrEnd[T any](items []T, matches func(T) bool) int {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return i
	}
	return len(items)
}
