// Package bench holds the conformance suite and the benchmarks that every
// implementation in foldhex goes through, and that yours can too.
//
// A solver is a function from the text of an input to its answer. To test one:
//
//	func TestAnswers(t *testing.T) {
//		if err := bench.TestHexAnswers(mysolver.Solve); err != nil {
//			t.Fatal(err)
//		}
//	}
//
// That asks only for right answers on cleanly written text. [TestFold] and [TestHex] hold
// a solver to all of foldhex's input rules and limits, which [foldhex.ParseSheet] and
// [foldhex.ParseMoves] follow. To test a program in any language, use "foldhex check".
//
// [CompareFold] and [CompareHex] time a solver beside the built-in implementations:
//
//	func BenchmarkHex(b *testing.B) { bench.CompareHex(b, "mine", mysolver.Solve) }
//
// "foldhex bench" then ranks them, and "benchstat -col /impl" compares them. [RankFold] and
// [RankHex] take several solvers, and [BenchmarkFold] and [BenchmarkHex] time one alone.
//
// This package's own tests run the suite on every implementation, kernel and
// thread count, through text in memory, a pipe and a file. These settings share out
// the inputs, unless FOLDHEX_FULL is set:
//
//	go test ./bench
//
// If FOLDHEX_CORPUS names a folder, they also solve every fold/NAME.txt and
// hex/NAME.txt in it, and compare each result with NAME.json.
package bench
