// Command withkernel is auto on one kernel, as a self-timed solver for foldhex race.
//
//	withkernel fold|hex KERNEL THREADS
package main

import (
	"bufio"
	"cmp"
	"fmt"
	"log"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/foldhex/foldhex"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: withkernel fold|hex KERNEL THREADS")
	}
	threads, err := strconv.Atoi(os.Args[3])
	if err != nil {
		log.Fatal(err)
	}
	runtime.GOMAXPROCS(threads)
	solver, out := foldhex.Solver{Kernel: os.Args[2], Threads: threads}, bufio.NewWriter(os.Stdout)
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		text, err := os.ReadFile(paths.Text())
		if err != nil {
			log.Fatal(err)
		}
		line, err := solve(solver, os.Args[1] == "hex", text)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Fprintln(out, line)
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

func solve(solver foldhex.Solver, isHex bool, text []byte) (string, error) {
	start := time.Now()
	if isHex {
		answer, err := solver.Hex(text)
		elapsed := time.Since(start)
		return fmt.Sprintf("%d %d %d", elapsed, answer.Part1, answer.Part2), err
	}
	answer, err := solver.Fold(text)
	elapsed := time.Since(start)
	return fmt.Sprintf("%d %d %s", elapsed, answer.Part1, cmp.Or(answer.Part2, strings.Join(answer.Picture, "/"))), err
}
