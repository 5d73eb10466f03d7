// Command asmgen writes the x86 kernels. It is a module of its own, so that
// users of foldhex do not depend on avo. After a change, run "go generate" here.
package main

//go:generate go run . -kernels block -out ../../solve/hexwalk/simd/block_amd64.s
//go:generate go run . -kernels batch -out ../../solve/origami/simd/batch_amd64.s
//go:generate go run . -kernels loops -out ../../solve/origami/auto/loops_amd64.s

import (
	"flag"
	"log"

	. "github.com/mmcloughlin/avo/build"
)

var kernels = flag.String("kernels", "", "the package to write kernels for: block, batch or loops")

func main() {
	flag.Parse()
	ConstraintExpr("!purego")
	switch *kernels {
	case "block":
		blockKernels()
	case "batch":
		parseAVX512("parseShortLF", 4, "\n")
		parseAVX512("parseShortCRLF", 4, "\r\n")
		parseAVX512("parseLongLF", 8, "\n")
		parseAVX512("parseLongCRLF", 8, "\r\n")
		parseAVX512("parseWideLF", 16, "\n")
		parseAVX512("parseWideCRLF", 16, "\r\n")
		findCommas()
		parseAtCommas("parseShortAVX2", 4)
		parseAtCommas("parseLongAVX2", 8)
		parseWideAtCommas()
		for _, kernel := range []func(isa){place, placeHalved, distinct} {
			kernel(avx512)
			kernel(avx2)
		}
	case "loops":
		scatter(4)
		scatter(8)
		mark()
		claim()
	default:
		log.Fatalf("unknown kernels %q", *kernels)
	}
	Generate()
}
