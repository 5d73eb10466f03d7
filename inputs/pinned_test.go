package inputs_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/foldhex/foldhex/inputs"
)

// checksum hashes the text of each recipe and then its answer. Of a text too
// long to wait for, it hashes the start.
func checksum(t *testing.T, recipes []recipe) string {
	t.Helper()
	hash := sha256.New()
	for _, r := range recipes {
		left := 1 << 20
		answer, err := write(t.Context(), r, writerFunc(func(p []byte) (int, error) {
			n, _ := hash.Write(p[:min(len(p), left)])
			if left -= n; n < len(p) {
				return n, io.ErrShortWrite
			}
			return n, nil
		}))
		if err == nil {
			err = json.NewEncoder(hash).Encode(answer)
		}
		if err != nil && !errors.Is(err, io.ErrShortWrite) {
			t.Fatalf("%+v: %v", r, err)
		}
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// People share recipes in place of files, so these sums must never change.
// A generator that needs other bytes needs a new shape.
func TestBytesArePinned(t *testing.T) {
	recipes := map[string][]recipe{}
	for i, size := range []int64{9, 50, 100, 901, 8223, 40_000, 100_001, 1e7, 1e9, 1e14} {
		seed := uint64(i) * 0x1234_5678_9abc_def1
		for _, shape := range inputs.FoldShapes() {
			recipes["fold "+shape] = append(recipes["fold "+shape],
				inputs.FoldRecipe{Dots: size, Shape: shape, Seed: seed},
				inputs.FoldRecipe{Dots: 500, Shape: shape, Seed: seed, Message: "Go for ByZa", Area: size * 10_000})
		}
		shapes := inputs.FoldShapes()
		for j, order := range inputs.FoldOrders() {
			for _, shape := range []string{shapes[(i+j)%len(shapes)], shapes[(i+j+4)%len(shapes)]} {
				recipes["fold order "+order] = append(recipes["fold order "+order], inputs.FoldRecipe{
					Dots: min(size+20, 1e9), Shape: shape, Seed: seed, Order: order, Merge: new(float64(i) / 20),
					Repeat: float64(i) / 7,
				})
			}
		}
		for _, shape := range inputs.HexShapes() {
			recipes["hex "+shape] = append(recipes["hex "+shape],
				inputs.HexRecipe{Steps: size, Shape: shape, Seed: seed})
		}
	}
	got := map[string]string{}
	for name := range recipes {
		got[name] = checksum(t, recipes[name])
	}
	want := map[string]string{
		"fold clustered":     "a7ca022aa965b3d6",
		"fold mural":         "41508b806a7b3c26",
		"fold order columns": "4dcaf1091eae49b1",
		"fold order random":  "2d1036c47c2b0229",
		"fold order rows":    "8ccf0d864f4c64f7",
		"fold stride":        "02e90a133969e441",
		"fold dense":         "a3cda6b5d9a59db1",
		"fold lopsided":      "debe9ec3c0e195c7",
		"fold overhang":      "632ef8eb68a940aa",
		"fold puzzle":        "9f8d5e5de4bcf03b",
		"fold sparse":        "4d992599c73abd42",
		"hex drift":          "98d008660e0ad63c",
		"hex orbit":          "c81c777482f1d728",
		"hex puzzle":         "e54de7503b5999bb",
		"hex return":         "4c4d7d5db9fe7101",
		"hex uniform":        "80124048f744db0e",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("checksums (-want +got):\n%s", diff)
	}
}

func TestSamplesMatchTheirRecipes(t *testing.T) {
	for i, shape := range inputs.FoldShapes() {
		checkStored(t, sampleName("fold", i, shape), inputs.FoldRecipe.Bytes)
	}
	for i, shape := range inputs.HexShapes() {
		checkStored(t, sampleName("hex", i, shape), inputs.HexRecipe.Bytes)
	}
}

func sampleName(puzzle string, index int, shape string) string {
	if index == 0 {
		return filepath.Join("samples", puzzle) // the default shape
	}
	return filepath.Join("samples", puzzle+"-"+shape)
}

func checkStored[Recipe, Answer any](t *testing.T, name string, generate func(Recipe) ([]byte, Answer, error)) {
	t.Helper()
	wantText, textErr := os.ReadFile(name + ".txt")
	answerFile, answerErr := os.ReadFile(name + ".json")
	var (
		want   Answer
		stored struct{ Recipe Recipe }
	)
	err := errors.Join(textErr, answerErr, json.Unmarshal(answerFile, &want), json.Unmarshal(answerFile, &stored))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	text, answer, err := generate(stored.Recipe)
	if err != nil || !bytes.Equal(text, wantText) || !cmp.Equal(answer, want) {
		t.Errorf("%s is not what %+v makes (error: %v)", name, stored.Recipe, err)
	}
}

// The recipes that releases have stored fit one batch. So each shape is also made
// large enough to keep seven threads busy, and must then give what one thread gives.
func TestStoredRecipesOnAnyThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	sheets, _ := filepath.Glob("../internal/tools/release/testdata/*/fold/*.json")
	walks, _ := filepath.Glob("../internal/tools/release/testdata/*/hex/*.json")
	if len(sheets) == 0 || len(walks) == 0 {
		t.Fatal("found no recipes of releases")
	}
	large := map[string]string{}
	for _, threads := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(threads)
		for _, name := range sheets {
			checkStored(t, strings.TrimSuffix(name, ".json"), inputs.FoldRecipe.Bytes)
		}
		for _, name := range walks {
			checkStored(t, strings.TrimSuffix(name, ".json"), inputs.HexRecipe.Bytes)
		}
		for _, r := range largeRecipes() {
			hash := crc32.NewIEEE()
			answer, err := write(t.Context(), r, hash)
			name, got := fmt.Sprintf("%+v", r), fmt.Sprint(hash.Sum32(), answer)
			if threads == 1 {
				large[name] = got
			}
			if err != nil || got != large[name] {
				t.Errorf("%s on %d threads differs from one thread; error %v", name, threads, err)
			}
		}
	}
}

func largeRecipes() (recipes []recipe) {
	for _, shape := range inputs.FoldShapes() {
		recipes = append(recipes, inputs.FoldRecipe{Dots: 200_001, Shape: shape, Repeat: 0.5})
	}
	for _, shape := range inputs.HexShapes() {
		recipes = append(recipes, inputs.HexRecipe{Steps: 4_000_001, Shape: shape})
	}
	return recipes
}
