package gobench

import (
	"os"
	"strings"
	"unicode"
)

// readTests looks for benchmarks in a package's test files, which spares the
// building of packages that have none. It also returns the functions that use
// b.RunParallel, directly or through others. It goes by words alone and may find
// too much, which only costs time.
func readTests(files []string) (hasBenchmarks bool, parallel map[string]bool) {
	users := map[string][]string{} // the functions in which a word occurs
	for _, name := range files {
		source, err := os.ReadFile(name)
		if err != nil {
			return true, nil // for the compiler to report
		}
		hasBenchmarks = hasBenchmarks || strings.Contains(string(source), "func Benchmark")
		for _, declaration := range strings.Split(string(source), "\nfunc ")[1:] {
			if strings.HasPrefix(declaration, "(") { // A method's name follows its receiver.
				_, declaration, _ = strings.Cut(declaration, ")")
			}
			words := strings.FieldsFunc(declaration, func(r rune) bool { return r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit) })
			for _, word := range words {
				users[word] = append(users[word], words[0])
			}
		}
	}
	parallel = map[string]bool{}
	for queue := users["RunParallel"]; len(queue) > 0; queue = queue[1:] {
		if name := queue[0]; !parallel[name] {
			parallel[name], queue = true, append(queue, users[name]...)
		}
	}
	return hasBenchmarks, parallel
}

// Parallel reports whether a benchmark may call b.RunParallel.
func (p Package) Parallel(name string) bool { return p.parallel[function(name)] }
