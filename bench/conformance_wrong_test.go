package bench_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/trial"
	"github.com/foldhex/foldhex/paper"
)

// A mistake is a solver that is wrong on purpose, with the group of trials that
// has to catch it.
type mistake[A any] struct {
	name     string
	caughtBy string
	solve    trial.Solver[A]
}

func TestSuiteRejectsWrongSolvers(t *testing.T) {
	t.Run("fold", func(t *testing.T) { foldSubject.testMistakes(t, foldhex.Fold, foldMistakes) })
	t.Run("hex", func(t *testing.T) { hexSubject.testMistakes(t, foldhex.Hex, hexMistakes) })
}

func (s subject[A]) testMistakes(t *testing.T, right trial.Solver[A], mistakes []mistake[A]) {
	groups := s.groups()
	for _, m := range slices.Concat(mistakes, textMistakes(right)) {
		t.Run(m.name, func(t *testing.T) {
			i := slices.IndexFunc(groups, func(g trial.Group[A]) bool { return g.Name == m.caughtBy })
			if i < 0 {
				t.Fatalf("there is no group %q", m.caughtBy)
			}
			err := s.Check(groups[i:i+1], m.solve)
			if err == nil {
				t.Fatalf("passed the group %q", m.caughtBy)
			}
			if strings.Contains(err.Error(), "panic") != (m.name == "panics") {
				t.Fatalf("failed for another reason than its mistake: %v", err)
			}
		})
	}
}

// textMistakes are those that a solver of either puzzle can make.
func textMistakes[A any](right trial.Solver[A]) []mistake[A] {
	const chunk = 256 << 10
	reading := func(change func(text []byte) []byte) trial.Solver[A] {
		return func(text []byte) (A, error) { return right(change(text)) }
	}
	misplacing := func(move func(at *foldhex.SyntaxError)) trial.Solver[A] {
		return func(text []byte) (A, error) {
			answer, err := right(text)
			if syntax, ok := errors.AsType[*foldhex.SyntaxError](err); ok {
				move(syntax)
			}
			return answer, err
		}
	}
	return []mistake[A]{
		{"panics", "cases", reading(func(text []byte) []byte {
			if text[len(text)-1] == '\n' { // but the text may be empty
				return text[:len(text)-1]
			}
			return text
		})},
		{
			"changes its input",
			"cases",
			reading(func(text []byte) []byte { return text[:copy(text, bytes.ToLower(text))] }),
		},
		{"appends to its input", "cases", reading(func(text []byte) []byte { return append(text, '\n') })},
		{
			"reads whole vectors past the end",
			"vector boundaries",
			reading(func(text []byte) []byte { return text[:(len(text)+15)&^15] }),
		},
		{"drops a byte after whole vectors", "vector boundaries", reading(func(text []byte) []byte {
			if len(text)%64 == 1 {
				return text[:len(text)-1]
			}
			return text
		})},
		{"splits words between chunks", "chunk boundaries", reading(func(text []byte) []byte {
			return bytes.Join(slices.Collect(slices.Chunk(text, chunk)), []byte("\n"))
		})},
		{"ignores the top bit of a byte", "bad bytes", reading(func(text []byte) []byte {
			return bytes.ReplaceAll(text, []byte{',' | 0x80}, []byte{','})
		})},
		{"allows a byte order mark anywhere", "errors in later chunks", reading(func(text []byte) []byte {
			return bytes.ReplaceAll(text, []byte("\ufeff"), nil)
		})},
		{"reports the last error", "errors in later chunks", reading(func(text []byte) []byte {
			return bytes.Replace(text, []byte("?"), []byte(","), max(0, bytes.Count(text, []byte("?"))-1))
		})},
		{"counts columns from 0", "bad bytes", misplacing(func(at *foldhex.SyntaxError) { at.Column-- })},
		{
			"counts lines in 15 bits",
			"errors in later chunks",
			misplacing(func(at *foldhex.SyntaxError) { at.Line %= 1 << 15 }),
		},
		{"never reports an error", "bad bytes", func(text []byte) (A, error) {
			answer, _ := right(text)
			return answer, nil
		}},
	}
}

var foldMistakes = []mistake[paper.Answer]{
	{"folds at half the dots' extent", "random folds", misreading(func(s *paper.Sheet) {
		widest := slices.MaxFunc(s.Dots, func(a, b paper.Dot) int { return int(a.X - b.X) })
		if s.Folds[0].Axis == paper.X {
			s.Folds[0].Line = widest.X / 2
		}
	})},
	{"drops dots on the crease", "random folds", misreading(func(s *paper.Sheet) {
		s.Dots = slices.DeleteFunc(
			s.Dots,
			func(d paper.Dot) bool { return s.Folds[0] == paper.Fold{Axis: paper.X, Line: d.X} },
		)
	})},
	{"drops dots that overhang", "random folds", misreading(func(s *paper.Sheet) {
		s.Dots = slices.DeleteFunc(s.Dots, func(d paper.Dot) bool { return s.Folds[0].Apply(d).X < 0 })
	})},
	{"slips at a word boundary", "every crease", misreading(func(s *paper.Sheet) {
		if s.Folds[0].Line == 128 {
			s.Folds[0].Line--
		}
	})},
	{"keeps 16 bits of a number", "number widths", misreading(func(s *paper.Sheet) {
		for i := range s.Dots {
			s.Dots[i].Y &= 0xffff
		}
	})},
	{"sizes the sheet by its first fold", "surprises", misreading(func(s *paper.Sheet) {
		s.Dots = slices.DeleteFunc(s.Dots, func(d paper.Dot) bool { return s.Folds[0].Line == 655 && d.X > 2*655 })
	})},
	{
		"has room for 1023 folds",
		"limits",
		misreading(func(s *paper.Sheet) { s.Folds = s.Folds[:min(len(s.Folds), 1023)] }),
	},
	{"draws upside down", "cases", misanswering(func(a *paper.Answer) { slices.Reverse(a.Picture) })},
	{"trims the letters", "letters", misanswering(func(a *paper.Answer) { a.Part2 = strings.TrimSpace(a.Part2) })},
	{"calls a small sheet too large", "generated", func([]byte) (paper.Answer, error) {
		return paper.Answer{}, fmt.Errorf("no room: %w", foldhex.ErrTooLarge)
	}},
}

func misreading(change func(*paper.Sheet)) trial.Solver[paper.Answer] {
	return func(text []byte) (paper.Answer, error) {
		sheet, err := foldhex.ParseSheet(text)
		if err != nil {
			return paper.Answer{}, err
		}
		change(&sheet)
		return foldhex.Solver{Impl: "sorted"}.FoldSheet(sheet)
	}
}

func misanswering(change func(*paper.Answer)) trial.Solver[paper.Answer] {
	return func(text []byte) (paper.Answer, error) {
		answer, err := foldhex.Fold(text)
		change(&answer)
		return answer, err
	}
}

var hexMistakes = []mistake[hex.Answer]{
	{
		"measures as on a chessboard",
		"distances",
		measuring(func(c hex.Cube, _, _ int) int64 { return max(c.Q, -c.Q, c.R, -c.R) }),
	},
	{"keeps 16 bits of a coordinate", "long runs", measuring(func(c hex.Cube, _, _ int) int64 {
		q, r := int64(int16(c.Q)), int64(int16(c.R))
		return hex.Cube{Q: q, R: r, S: -q - r}.Distance()
	})},
	{"skips the last step of each block", "furthest point", measuring(func(c hex.Cube, step, steps int) int64 {
		if step%128 == 0 && step < steps {
			return 0
		}
		return c.Distance()
	})},
	{"skips the first step of a chunk", "furthest point", measuring(func(c hex.Cube, step, _ int) int64 {
		if step == 128<<10+1 {
			return 0
		}
		return c.Distance()
	})},
	{"takes nn for two moves", "bad words", func(text []byte) (hex.Answer, error) {
		return foldhex.Hex(bytes.ReplaceAll(text, []byte("nn"), []byte("n,n")))
	}},
}

// measuring returns a solver that finds the distance after each step its own way.
func measuring(distance func(c hex.Cube, step, steps int) int64) trial.Solver[hex.Answer] {
	return func(text []byte) (hex.Answer, error) {
		moves, err := foldhex.ParseMoves(text)
		answer := hex.Answer{Steps: int64(len(moves))}
		var at hex.Cube
		for i, move := range moves {
			at = at.Add(move.Step())
			answer.Part1 = distance(at, i+1, len(moves))
			answer.Part2 = max(answer.Part2, answer.Part1)
		}
		return answer, err
	}
}
