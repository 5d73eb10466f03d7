package rogues

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
)

var (
	stamp string // set by the linker
	kept  []byte
)

func TestMain(m *testing.M) {
	if os.Getenv("ROGUE") == "start" {
		panic("no database")
	}
	if os.Getenv("ROGUE") == "skip" {
		os.Exit(0)
	}
	status := m.Run()
	if os.Getenv("ROGUE") == "end" {
		fmt.Println("a goroutine leaked")
		status = 1
	}
	os.Exit(status)
}

func TestNeverRuns(*testing.T) { panic("tests are not benchmarks") }

func loop(b *testing.B) {
	for b.Loop() {
	}
}

func BenchmarkGood(b *testing.B) {
	if _, err := os.Stat("testdata/input.txt"); err != nil {
		b.Fatal(err)
	}
	fmt.Println("Unit calls better=lower")
	fmt.Print("part1: 17\n", strings.Repeat("no line end ", 20_000), 7)
	for range b.N {
		kept = make([]byte, 1<<20)
	}
	b.ReportMetric(float64(b.N), "calls")
	b.ReportMetric(float64(len(stamp)), "stamp")
	ours, theirs := reflect.ValueOf(loop).Pointer(), reflect.ValueOf(strings.Repeat).Pointer()
	b.ReportMetric(float64(ours)-float64(theirs), "distance")
}

func BenchmarkNames(b *testing.B) {
	for _, name := range []string{"a", "a/b", "a", "", "x y|[(.*", "n-4"} {
		b.Run(name, func(b *testing.B) {
			loop(b)
			b.ReportMetric(float64(len(b.Name())), "length")
		})
	}
}

func BenchmarkBad(b *testing.B) {
	b.Run("panics", func(*testing.B) { panic("boom") })
	b.Run("between", loop)
	b.Run("exits", func(*testing.B) { os.Exit(3) })
	b.Run("quits", func(*testing.B) { os.Exit(0) })
	b.Run("fails", func(b *testing.B) { b.Fatal("bad sum") })
	b.Run("skips", func(b *testing.B) { b.Skip() })
	b.Run("tires", func(b *testing.B) {
		if b.N > 1 {
			b.Error("tired")
		}
	})
	b.Run("declines", func(b *testing.B) {
		fmt.Println(b.Name(), "1 1 too-large")
		b.Skip()
	})
	b.Run("last", loop)
}

func BenchmarkParentExits(b *testing.B) {
	b.Run("first", loop)
	os.Exit(4)
}

func BenchmarkParentFails(b *testing.B) {
	b.Run("first", loop)
	b.Fatal("no more data")
}

func BenchmarkStuckParent(b *testing.B) {
	b.Run("first", loop)
	time.Sleep(time.Hour)
}

func BenchmarkSkipsLater(b *testing.B) {
	if b.N > 1 {
		b.Skip()
	}
}

func BenchmarkIgnoresN(*testing.B) { kept = make([]byte, 1000) }

func BenchmarkEmptyLoop(b *testing.B) {
	for range b.N {
	}
}

func BenchmarkStopsTimer(b *testing.B) {
	for range b.N {
		b.StopTimer()
		time.Sleep(time.Millisecond)
		b.StartTimer()
	}
}

var word = flag.String("word", "", "a flag of the package's own")

func BenchmarkSettings(b *testing.B) {
	loop(b)
	b.ReportMetric(float64(runtime.GOMAXPROCS(0)), "procs")
	b.ReportMetric(float64(len(*word)), "word")
	b.ReportMetric(map[bool]float64{false: 1, true: 2}[testing.Short()], "short")
}

func BenchmarkSetUpPanics(*testing.B) { panic("early") }

func BenchmarkSleepy(b *testing.B) {
	b.Run("hangs", func(*testing.B) { time.Sleep(time.Hour) })
	b.Run("after", loop)
}

func BenchmarkStore(b *testing.B) {
	stored := 0
	b.Run("put", func(b *testing.B) { stored += b.N })
	b.Run("get", func(b *testing.B) { b.ReportMetric(float64(stored), "stored") })
}

func BenchmarkChanging(b *testing.B) {
	b.Run(fmt.Sprintf("%#x", 1<<30+os.Getpid()), loop)
	b.Run(b.TempDir(), loop)
}
