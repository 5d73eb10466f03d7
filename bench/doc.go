// Package bench holds the conformance suite and the benchmarks that every
// implementation in foldhex goes through, and that yours can too.
//
// A solver is a function from the text of an input to its answer. To test one:
//
//	func TestConformance(t *testing.T) {
//		if err := bench.TestHex(mysolver.Solve); err != nil {
//			t.Fatal(err)
//		}
//	}
//
// The suite holds a solver to all of foldhex's input rules and limits. To try a
// new way of solving without writing a parser, start from [foldhex.ParseSheet]
// or [foldhex.ParseMoves], as the examples do. To test a program in any language
// against only what the puzzles ask, use the command "foldhex check".
//
// [CompareFold] and [CompareHex] time a solver beside the built-in implementations:
//
//	func BenchmarkHex(b *testing.B) { bench.CompareHex(b, "mine", mysolver.Solve) }
//
// "foldhex bench" then ranks them, and "benchstat -col /impl" compares them. [RankFold] and
// [RankHex] take several solvers, and [BenchmarkFold] and [BenchmarkHex] time one alone.
//
// This package's own tests run the suite on every implementation, kernel and
// thread count, through text in memory, a pipe and a file:
//
//	go test ./bench
//
// If FOLDHEX_CORPUS names a folder, they also solve every fold/NAME.txt and
// hex/NAME.txt in it, and compare each result with NAME.json.
package bench
