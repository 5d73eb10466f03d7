package bench

import (
	"embed"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/corpus"
	"github.com/foldhex/foldhex/internal/trial"
	"github.com/foldhex/foldhex/paper"
)

//go:embed testdata/cases
var storedCases embed.FS

// TestFoldAnswers tests that an origami solver gives the whole [paper.Answer] on
// cleanly written text. It asks nothing about other spellings or about errors.
//
// The inputs are those of the tiers "real" and "rules" of "foldhex check fold". They
// have LF line ends, the last line included. No dot is repeated or lies on a fold
// line, no fold overhangs, and a grid of all cells fits in memory.
//
// It returns nil if the solver passes, and neither panics nor changes its input.
// Otherwise the error shows, in a few lines, a failing input that has been shrunk
// and the fields that differ.
func TestFoldAnswers(solve func(text []byte) (paper.Answer, error)) error {
	return trial.Fold.CheckAnswers(solve)
}

// TestHexAnswers tests a hex walk solver in the manner of [TestFoldAnswers]. Each
// input is one line, with commas between the moves and LF at its end. The longest
// has more than 1 MiB. The answer needs Steps as well as both parts.
func TestHexAnswers(solve func(text []byte) (hex.Answer, error)) error {
	return trial.Hex.CheckAnswers(solve)
}

// TestFold holds an origami solver to all of foldhex's input rules and limits.
// It reports a failure as [TestFoldAnswers] does.
//
// A solver that passes gives the whole [paper.Answer] for:
//   - small stored cases, and every shape that package inputs generates;
//   - random sheets with folds that are off centre, overhang, repeat or pass through dots;
//   - every letter, and numbers of one to ten digits, with and without leading zeros;
//   - texts of each length around the multiples of 16, 32 and 64 bytes, and of 256 KiB;
//   - other line ends, separators and encodings, throughout a text or in one place;
//   - inputs just within each limit.
//
// It refuses a text with a bad byte at any offset, a bad line, or anything just
// past a limit. The error's text names the first fault as a
// [foldhex.SyntaxError] does, by "LINE:COLUMN:", and the column of a bad byte
// among the dots is that byte's own. A solver that keeps a grid may return
// [foldhex.ErrTooLarge] where two grids of the whole sheet would pass 256 MiB.
//
// It neither panics, nor changes its input, nor uses the bytes around it.
// TestFold calls solve on one goroutine, with the same inputs on every run.
// The text is valid only during the call.
func TestFold(solve func(text []byte) (paper.Answer, error)) error {
	cases, err := corpus.ReadFS[paper.Answer](storedCases, "testdata/cases/fold")
	if err != nil {
		return err
	}
	return trial.Fold.Check(trial.FoldGroups(cases), solve)
}

// TestHex tests a hex walk solver, in the manner of [TestFold].
//
// A solver that passes gives the whole [hex.Answer] for:
//   - small stored cases, and every shape that package inputs generates;
//   - every walk of up to three moves and random walks near the start;
//   - long straight runs, and walks that beat their record by one cell for one step;
//   - texts of each length around the multiples of 16, 32 and 64 bytes, and of 256 KiB;
//   - other line ends, separators and encodings, throughout a text or in one place.
//
// It refuses a text with a bad byte or a bad word at any offset. The error's
// text gives the "LINE:COLUMN:" at which the first word that is no move starts.
func TestHex(solve func(text []byte) (hex.Answer, error)) error {
	cases, err := corpus.ReadFS[hex.Answer](storedCases, "testdata/cases/hex")
	if err != nil {
		return err
	}
	return trial.Hex.Check(trial.HexGroups(cases), solve)
}
