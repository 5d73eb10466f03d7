package inputs_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/foldhex/foldhex/inputs"
)

func ExampleFoldRecipe_Bytes() {
	text, answer, err := inputs.FoldRecipe{Dots: 900, Message: "GO"}.Bytes()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Count(string(text), ","), "dots spell", answer.Part2)
	fmt.Println(strings.Join(answer.Picture, "\n"))
	// Output:
	// 900 dots spell GO
	// .##...##.
	// #..#.#..#
	// #....#..#
	// #.##.#..#
	// #..#.#..#
	// .###..##.
}

func ExampleFoldRecipe_Validate() {
	fmt.Println(inputs.FoldRecipe{Dots: 20, Message: "GO"}.Validate())
	// Output: 20 dots cannot draw the message: ask for at least 25, or shorten it
}

func ExampleHexRecipe_Write() {
	answer, err := inputs.HexRecipe{Steps: 8, Shape: "return"}.Write(context.Background(), os.Stdout)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", answer)
	// Output:
	// se,s,sw,se,nw,n,ne,nw
	// {Part1:0 Part2:3 Steps:8}
}
