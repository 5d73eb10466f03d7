package foldhex_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/foldhex/foldhex"
)

func ExampleFold() {
	answer, err := foldhex.Fold([]byte("0,0\n6,0\n1,1\n4,4\n5,3\n\nfold along x=3\nfold along y=2\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Part1, answer.Picture)
	// Output: 4 [#.# .#.]
}

func ExampleHex() {
	answer, err := foldhex.Hex([]byte("ne,ne,n,se,s,sw"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Part1, answer.Part2)
	// Output: 2 3
}

func ExampleSolver_HexReader() {
	solver := foldhex.Solver{Impl: "cube", Note: func(note string) { fmt.Println(note) }}
	answer, err := solver.HexReader(context.Background(), strings.NewReader("My walk\nS, S, N\n"))
	fmt.Println(answer, err)
	// Output:
	// skipped the title "My walk"
	// {1 2 3} <nil>
}

func ExampleSyntaxError() {
	_, err := foldhex.Fold([]byte("1,2\n3,-4\n"))
	if syntax, ok := errors.AsType[*foldhex.SyntaxError](err); ok {
		fmt.Println(syntax.Line, syntax.Column, syntax.Msg)
	}
	// Output: 2 3 found "-4", expected a number that is not negative
}
