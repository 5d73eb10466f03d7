package race

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/outside/judge"
)

// Serve is the solver's side of [judge.Puzzle.TrySelfTimed], for a built-in implementation.
func Serve(p *judge.Puzzle, impl string, r io.Reader, w io.Writer) error {
	out := bufio.NewWriter(w)
	paths := bufio.NewScanner(r)
	for paths.Scan() {
		text, err := os.ReadFile(paths.Text())
		if err != nil {
			return err
		}
		start := time.Now()
		result, err := p.Solve(impl, text)
		elapsed := time.Since(start)
		if err != nil {
			return err
		}
		answer := result()
		fmt.Fprintln(out, elapsed.Nanoseconds(), answer.Part1, cmp.Or(answer.Part2, strings.Join(answer.Picture, "/")))
	}
	return cmp.Or(paths.Err(), out.Flush())
}
