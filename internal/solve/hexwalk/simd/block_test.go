package simd

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/testutil/guard"
)

var (
	names = []string{"n", "ne", "se", "s", "sw", "nw"}
	steps = [][2]int32{{0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}}

	grammar = regexp.MustCompile(`^(?:[,; \t"\r\n]|[nsNS][ewEW]?[,; \t"\r\n])*$`)
)

func isWalk(text []byte) bool { return grammar.MatchString(string(text) + ",") }

// moveAt returns the number of the move that starts at text[i], or -1.
func moveAt(text []byte, i int) int {
	for _, end := range []int{min(i+2, len(text)), i + 1} {
		if move := slices.Index(names, string(text[i:end])); move >= 0 {
			return move
		}
	}
	return -1
}

// randomWalk returns size bytes of moves. It favours one of them, to get far.
func randomWalk(r *rand.Rand, size int) []byte {
	gaps := []string{",", ",", ",", ",", "\n", "\r\n", ", ", ";", "\t", `","`}[:1+9*r.IntN(2)]
	favourite, loyalty := names[r.IntN(6)], r.IntN(12)
	var text []byte
	for len(text) < size {
		move := favourite
		if r.IntN(10) >= loyalty {
			move = names[r.IntN(6)]
		}
		text = append(text, move+gaps[r.IntN(len(gaps))]...)
	}
	for range r.IntN(3) * size {
		if c := &text[r.IntN(size)]; *c >= 'a' {
			*c -= 'a' - 'A'
		}
	}
	return text[:size]
}

// A plainBlock is what the kernels should find in a block.
type plainBlock struct {
	after  Total
	extent Extent
	moves  []byte
}

// follow walks through valid text a move at a time.
func follow(text []byte) []plainBlock {
	text = bytes.ToLower(text)
	blocks := make([]plainBlock, max(1, (len(text)+Size-1)/Size))
	var at Total
	for i := range len(blocks) * Size {
		b := &blocks[i/Size]
		widen := func() {
			for side, v := range [6]int32{at.Q, -at.Q, at.R, -at.R, at.Q + at.R, -at.Q - at.R} {
				b.extent[side] = max(b.extent[side], v)
			}
		}
		if i%Size <= Size-2 {
			widen()
		}
		if i < len(text) {
			if move := moveAt(text, i); move >= 0 {
				at = Total{Q: at.Q + steps[move][0], R: at.R + steps[move][1], Moves: at.Moves + 1}
				b.moves = append(b.moves, byte(move))
			}
		}
		b.after = at
	}
	return blocks
}

// checkLoaded compares all that the kernels find with want. They write between the guard pages of pages.
func checkLoaded(t *testing.T, text *Text, want []plainBlock, pages []byte, edge int) {
	t.Helper()
	var (
		totals = []Total{{}}
		moves  []byte
		extent Extent
		all    []uint16
	)
	for i, b := range want {
		list := guard.Edges[uint16](pages, Lanes)[edge]
		copy(list, slices.Repeat([]uint16{uint16(i)}, Lanes))
		if got := text.Extent(list); got != b.extent {
			t.Fatalf("extent of block %d of %q = %v, want %v", i, text.bytes, got, b.extent)
		}
		if got := Moves(text, i, i+1, guard.Edges[byte](pages, Size)[edge]); !bytes.Equal(got, b.moves) {
			t.Fatalf("moves of block %d of %q = %v, want %v", i, text.bytes, got, b.moves)
		}
		totals, moves, all = append(totals, b.after), append(moves, b.moves...), append(all, uint16(i))
		for side := range extent {
			extent[side] = max(extent[side], b.extent[side])
		}
	}
	if got := text.Totals(); !slices.Equal(got, totals) {
		t.Fatalf("totals of %q = %v, want %v", text.bytes, got, totals)
	}
	if got := Moves(text, 0, len(want), guard.Edges[byte](pages, len(want)*Size)[edge]); !bytes.Equal(got, moves) {
		t.Fatalf("moves of %q = %v, want %v", text.bytes, got, moves)
	}
	if got := text.Extent(slices.Repeat(all, Lanes)[:(len(all)+Lanes-1)/Lanes*Lanes]); got != extent {
		t.Fatalf("extent of %q = %v, want %v", text.bytes, got, extent)
	}
}

func eachKernel(t *testing.T, test func(*testing.T, kernel.Kernel)) {
	for _, k := range kernel.Available() {
		t.Run(k.String(), func(t *testing.T) { test(t, k) })
	}
}

func TestKernelsAgreeWithAPlainWalkBetweenGuardPages(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		textPages, outPages := guard.Pages(t, MaxBlocks*Size), guard.Pages(t, MaxBlocks*Size)
		r, loaded := rand.New(rand.NewPCG(1, 1)), new(Text)
		for round := range 400 {
			size, edge := max(0, r.IntN(9)*Size+[]int{-1, 0, 1, 2, r.IntN(Size)}[r.IntN(5)]), round%2
			if round >= 384 {
				size = 120*Size + r.IntN(170*Size) // A longer text is read in several streams.
			}
			if round >= 398 {
				size = MaxBlocks * Size
			}
			text := guard.Edges[byte](textPages, size)[edge]
			copy(text, randomWalk(r, size))
			want := follow(text)
			clear(loaded.totals[:])
			if !loaded.Load(k, text) {
				t.Fatalf("declined %q", text)
			}
			checkLoaded(t, loaded, want, outPages, edge)

			totals := guard.Edges[Total](outPages, loaded.whole+1)[edge]
			clear(totals)
			if loaded.whole > 0 && (!sumBlocks(k, text[:loaded.whole*Size+1], totals) ||
				!slices.Equal(totals, loaded.totals[:len(totals)])) {
				t.Fatalf("totals of %q beside a guard page = %v", text, totals)
			}
		}
	})
}

func TestExtentLooksIntoEveryLane(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		loaded := new(Text)
		for at := 0; at < 2*Lanes*Size-8; at += 3 {
			text := bytes.Repeat([]byte{','}, 2*Lanes*Size)
			copy(text[at:], "se,nw")
			if !loaded.Load(k, text) {
				t.Fatalf("declined %q", text)
			}
			if got, want := loaded.Extent([]uint16{7, 2, 5, 0, 3, 6, 1, 4}), (Extent{1, 0, 0, 0, 1, 0}); got != want {
				t.Fatalf("with a step out and back at offset %d: got %v, want %v", at, got, want)
			}
		}
	})
}

func TestKernelsTakeExactlyTheGrammar(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		loaded, text := new(Text), make([]byte, 2*Size)
		check := func(piece []byte, offsets ...int) {
			want := isWalk(piece)
			for _, at := range offsets {
				copy(text, commas[:Size]+commas)
				copy(text[at:], piece)
				if got := loaded.Load(k, text); got != want {
					t.Fatalf("%q at offset %d: accepted is %v, want %v", piece, at, got, want)
				}
			}
		}
		for pair := range 1 << 16 {
			check([]byte{byte(pair), byte(pair >> 8)}, pair%(len(text)-1))
		}
		for c := range 256 {
			for _, before := range []string{"", "n", "s", "ne", "sw", "N", "SE"} {
				check(append([]byte(before), byte(c)), 0, 1, 14, 31, 64, Size-len(before), len(text)-len(before)-1)
			}
		}
		for at := range len(text) - 2 {
			for _, piece := range []string{"x", "nn", "e", "nes", "sw", "\xee"} {
				check([]byte(piece), at)
			}
		}
		for _, many := range []string{"n", "e", "x"} {
			check(bytes.Repeat([]byte(many), Size), 0, 1) // So many faults must not add up to none.
		}
	})
}

func TestKernelsDeclineABadByteInAnyBlockOfALongText(t *testing.T) {
	const blocks = 141
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		clean, loaded := randomWalk(rand.New(rand.NewPCG(2, 2)), blocks*Size), new(Text)
		for i := range blocks {
			text := slices.Clone(clean)
			text[i*Size+1+i] = 'x'
			if loaded.Load(k, text) {
				t.Fatalf("accepted a bad byte in block %d", i)
			}
		}
	})
}

func FuzzKernels(f *testing.F) {
	f.Add([]byte("ne, S;\"nW\"\r\n"), uint8(40))
	f.Add([]byte("n,"), uint8(255))
	f.Add([]byte(strings.Repeat("se,", 90)+"e"), uint8(1))
	loaded, pages := new(Text), guard.Pages(f, MaxBlocks*Size)
	f.Fuzz(func(t *testing.T, piece []byte, times uint8) {
		text := bytes.Repeat(piece[:min(len(piece), 2*Size)], int(times))
		valid := isWalk(text)
		for _, k := range kernel.Available() {
			if got := loaded.Load(k, text); got != valid {
				t.Fatalf("%v: accepted is %v, want %v", k, got, valid)
			}
			if valid {
				checkLoaded(t, loaded, follow(text), pages, 1)
			}
		}
	})
}
