// Command solve solves the hex walk that is compiled into it.
package main

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed input.txt
var input string

func main() {
	steps := map[string][2]int{"n": {0, -1}, "ne": {1, -1}, "se": {1, 0}, "s": {0, 1}, "sw": {-1, 1}, "nw": {-1, 0}}
	var q, r, distance, furthest int
	for move := range strings.SplitSeq(strings.Trim(input, "\ufeff\r\n"), ",") {
		step := steps[move]
		q, r = q+step[0], r+step[1]
		distance = max(q, -q, r, -r, q+r, -q-r)
		furthest = max(furthest, distance)
	}
	fmt.Println(distance, furthest)
}
