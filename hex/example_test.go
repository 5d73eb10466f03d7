package hex_test

import (
	"fmt"

	"github.com/foldhex/foldhex/hex"
)

func ExampleCube_Distance() {
	at := hex.SE.Step().Add(hex.S.Step())
	fmt.Println(at, at.Distance())
	// Output: {1 1 -2} 2
}

func ExampleCubeWalker() {
	var walker hex.CubeWalker
	walker.Walk([]hex.Move{hex.NE, hex.NE})
	walker.Walk([]hex.Move{hex.SW})
	fmt.Printf("%+v\n", walker.Answer())
	// Output: {Part1:1 Part2:2 Steps:3}
}
