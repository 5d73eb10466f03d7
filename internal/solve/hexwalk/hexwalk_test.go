package hexwalk

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/internal/testutil/testwalk"
)

func spell(moves []hex.Move, separator string) []byte {
	var text []byte
	for _, m := range moves {
		text = append(append(text, m.String()...), separator...)
	}
	return text
}

func TestEveryKernelReadsAndSolvesWalksOfAnyRadius(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for round := range 300 {
		moves := testwalk.Random(r, 1+r.IntN(1<<r.IntN(19)))
		text := spell(moves, []string{",", ",", ", ", "\r\n", strings.Repeat(" ", 9)}[r.IntN(5)])
		if r.IntN(2) == 0 {
			text = bytes.ToUpper(text)
		}
		var axial hex.AxialWalker
		axial.Walk(moves)
		for _, name := range kernel.Names() {
			if got, err := Auto(text, name, 1+round%2); err != nil || got != axial.Answer() {
				t.Fatalf("round %d, %s: got %+v, %v; want %+v", round, name, got, err, axial.Answer())
			}
			var read []hex.Move
			err := Read(t.Context(), new(scan.FromText(text)), name,
				func(batch []hex.Move) { read = append(read, batch...) })
			if err != nil || !slices.Equal(read, moves) {
				t.Fatalf("round %d, %s: read %d moves, %v; want the %d that were written",
					round, name, len(read), err, len(moves))
			}
		}
	}
}

func TestReadIgnoresAnUnknownKernel(t *testing.T) {
	var got []hex.Move
	source := scan.FromReader(strings.NewReader("ne,S"))
	err := Read(t.Context(), &source, "none", func(m []hex.Move) { got = append(got, m...) })
	if err != nil || !slices.Equal(got, []hex.Move{hex.NE, hex.S}) {
		t.Fatalf("got %v, %v", got, err)
	}
}
