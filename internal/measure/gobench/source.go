package gobench

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

// readTests looks for benchmarks in a package's test files, which spares the
// building of packages that have none. It also returns the functions that use
// b.RunParallel, directly or through others, going by names alone.
func readTests(files []string) (hasBenchmarks bool, parallel map[string]bool) {
	users := map[string][]string{} // the functions in which a name occurs
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			return true, nil // for the compiler to report
		}
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok {
				hasBenchmarks = hasBenchmarks || function.Recv == nil && strings.HasPrefix(function.Name.Name, "Benchmark")
				for node := range ast.Preorder(function) {
					if used, ok := node.(*ast.Ident); ok {
						users[used.Name] = append(users[used.Name], function.Name.Name)
					}
				}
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
