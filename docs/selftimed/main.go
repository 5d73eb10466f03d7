// Selftimed is a hex walk solver that speaks the self-timed protocol of
// "foldhex race". To race your own, keep main and replace solve.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strings"
	"time"
)

func main() {
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		text, err := os.ReadFile(paths.Text())
		if err != nil {
			log.Fatal(err)
		}
		start := time.Now()
		part1, part2 := solve(text)
		fmt.Println(time.Since(start).Nanoseconds(), part1, part2)
	}
}

var steps = map[string]struct{ q, r int }{
	"n": {0, -1}, "ne": {1, -1}, "se": {1, 0}, "s": {0, 1}, "sw": {-1, 1}, "nw": {-1, 0},
}

func solve(text []byte) (distance, furthest int) {
	var q, r int
	for move := range strings.SplitSeq(strings.TrimSpace(string(text)), ",") {
		step := steps[move]
		q, r = q+step.q, r+step.r
		distance = max(q, -q, r, -r, q+r, -q-r)
		furthest = max(furthest, distance)
	}
	return distance, furthest
}
