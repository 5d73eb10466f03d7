package runner

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	os.Setenv("GORACE", "atexit_sleep_ms=0") // Under the race detector a solver would else linger for a second.
	testscript.Main(m, map[string]func(){"solver": func() { act(os.Args[1], os.Args[2:]) }})
}

// solverArgs returns the command that runs the test binary as a solver that behaves in some way.
func solverArgs(mode string, args ...string) []string {
	return append([]string{"solver", mode}, args...)
}

func act(mode string, args []string) {
	switch mode {
	case "say": // TEXT
		fmt.Println(args[0])
	case "stdin":
		_, err := io.Copy(os.Stdout, os.Stdin)
		must(err)
	case "consume": // FILE
		text, err := os.ReadFile(args[0])
		must(err)
		must(os.WriteFile(args[0], nil, 0o600))
		fmt.Print(string(text))
	case "fail": // MESSAGE
		fmt.Fprintln(os.Stderr, args[0])
		os.Exit(3)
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
	args := solverArgs("sleep")
	child := exec.Command(args[0], args[1:]...)
	child.Stdout = held
	must(child.Start())
	fmt.Fprint(held, "started")
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
