// Package release holds the tests that keep each release's two promises.
//
// A program that follows a release's manual keeps working. The tests compare the
// commands, flags, Go names and JSON keys that its pages or --help showed with today's.
// One that is gone or has another type passes only if CHANGELOG.md, above that
// release's heading, has an entry that names it and says what to do:
//
//   - Removed `foldhex gate --noise`: leave the flag out.
//   - Changed `paper.NewAnswer` and `paper.Answer.Dots`: pass an int.
//
// What users stored with a release still opens. No entry excuses a break of that.
//
// Every folder in testdata was written by the release that it is named after:
//
//	surface.txt   what its manual showed
//	fold, hex     generated inputs with their answer files
//	failures      inputs and answer files that check saved
//	race.txt      a saved race
//	bench.txt     the text of bench, as scripts/bench.sh saved it
//	ab            the paired text of "ab -o", and the verdicts that ab gave
//	roster        a roster that it accepted
//
// To record a commit as the next release, give it a heading in CHANGELOG.md and run
//
//	go test ./internal/tools/release -run Record -record COMMIT
package release
