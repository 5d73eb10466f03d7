// Package readout finds the answers in what a solver printed. It never sees the expected
// answer, so it cannot pick the number that happens to be right.
//
// An answer stands beside a label such as "Part 1:", or on a line below it. Without labels
// there must be one number for each part, in order. A picture may have doubled or spaced
// cells, half blocks, the brackets of printed lists and empty lines between its rows.
//
// Colours, times with a unit, the puzzle's date and remarks such as "read 900 dots" are ignored.
// So is whatever is marked as an example, sample, test or demo, on its line or in a heading.
// What is left must allow one reading, or the output is refused as ambiguous.
// [Extract] serves for other output, and budget.go has the limits on its size.
package readout
