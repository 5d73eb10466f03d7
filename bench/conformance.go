package bench

import (
	"embed"

	"github.com/foldhex/foldhex/bench/internal/trial"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
)

//go:embed testdata/cases
var storedCases embed.FS

// TestFold tests an origami solver. It returns nil if the solver passes, and
// otherwise joins one error for each kind of input on which it fails, naming the
// input and the expected result.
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
	groups, err := trial.Fold(storedCases, "testdata/cases/fold")
	if err != nil {
		return err
	}
	return trial.Check(groups, solve)
}

// TestHex tests a hex walk solver, in the manner of [TestFold].
//
// A solver that passes gives the whole [hex.Answer] for:
//   - small stored cases, and every shape that package inputs generates;
//   - every walk of up to three moves and random walks near the start, whose
//     distances come from a breadth-first search;
//   - long straight runs, and walks that beat their record by one cell for one step;
//   - texts of each length around the multiples of 16, 32 and 64 bytes, and of 256 KiB;
//   - other line ends, separators and encodings, throughout a text or in one place.
//
// It refuses a text with a bad byte or a bad word at any offset. The error's
// text gives the "LINE:COLUMN:" at which the first word that is no move starts.
func TestHex(solve func(text []byte) (hex.Answer, error)) error {
	groups, err := trial.Hex(storedCases, "testdata/cases/hex")
	if err != nil {
		return err
	}
	return trial.Check(groups, solve)
}
