// Package release holds the tests that keep each release's promises.
//
// Every folder in testdata was written by the release that it is named after:
//
//	api.export    its exported Go names, as apidiff stores them
//	surface.txt   its commands, flags, flag choices, script flags and JSON keys
//	fold, hex     generated inputs with their answer files
//	failures      inputs and answer files that check saved
//	race.txt      a saved race
//	bench.txt     the output of scripts/bench.sh
//
// To record a commit as the next release:
//
//	go test ./internal/tools/release -record COMMIT
package release
