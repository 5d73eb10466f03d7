// Package testsolver lets a test binary stand in for an outside solver: a right
// one, one with a published mistake, or a badly behaved process. Only tests import it.
package testsolver

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const marker = "-act-as-solver"

// Args returns the command that runs this test binary in a mode.
func Args(mode string, args ...string) []string {
	self, err := os.Executable()
	must(err)
	return append([]string{self, marker, mode}, args...)
}

// Main is called first in TestMain. It does not return if [Args] started this process.
func Main() {
	if len(os.Args) > 2 && os.Args[1] == marker {
		act(os.Args[2], os.Args[3:])
		syscall.Exit(0) // os.Exit sleeps for a second under the race detector
	}
}

func act(mode string, args []string) {
	switch mode {
	case "hex": // MISTAKE
		walk(readAll(os.Stdin), args[0])
	case "fold": // MISTAKE
		fold(readAll(os.Stdin), args[0])
	case "say": // TEXT
		fmt.Println(args[0])
	case "stdin":
		fmt.Print(readAll(os.Stdin))
	case "consume": // FILE
		text, err := os.ReadFile(args[0])
		must(err)
		must(os.WriteFile(args[0], nil, 0o600))
		fmt.Print(string(text))
	case "fail": // MESSAGE
		fmt.Fprintln(os.Stderr, args[0])
		os.Exit(3)
	case "refuse": // TEXT
		fmt.Println(args[0])
		os.Exit(1)
	case "flood":
		for {
			fmt.Print(strings.Repeat("17\n", 1<<15))
		}
	case "hold": // MEBIBYTES
		n, err := strconv.Atoi(args[0])
		must(err)
		runtime.KeepAlive(bytes.Repeat([]byte{1}, n<<20))
	case "abandon": // FILE: leaves a sleeping child behind that has FILE open
		leaveChild(args[0])
	case "abandon-and-sleep": // FILE
		leaveChild(args[0])
		time.Sleep(time.Hour)
	case "sleep":
		time.Sleep(time.Hour)
	default:
		panic("unknown mode " + mode)
	}
}

func leaveChild(file string) {
	held, err := os.OpenFile(file, os.O_WRONLY, 0)
	must(err)
	args := Args("sleep")
	child := exec.Command(args[0], args[1:]...)
	child.Stdout = held
	must(child.Start())
	fmt.Fprint(held, "started")
}

func readAll(r io.Reader) string {
	text, err := io.ReadAll(r)
	must(err)
	return strings.TrimPrefix(string(text), "\ufeff")
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
