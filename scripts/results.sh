#!/usr/bin/env bash
# Usage: scripts/results.sh [--rounds N] [measure | peer ADAPTER INPUTS | all ADAPTER INPUTS]
#
# Rewrites the figures of RESULTS.md, README.md and docs/ladder.md, and their pictures, from the
# raw text in bench/results. It changes only what stands between a marker, such as
# <!-- table: peer -->, and <!-- end -->. With arguments, it measures first:
#
#   measure              everything but the peer and the trials; it needs 2.1 GB in TMPDIR
#   peer ADAPTER INPUTS  race a self-timed solver, run as "ADAPTER fold" and "ADAPTER hex",
#                        on generated inputs and on those in INPUTS/fold and INPUTS/hex
#   all ADAPTER INPUTS   both
#   --rounds N           samples of each benchmark (default 10); an interval needs 6
#
# If anything fails, the raw text and the pages stay as they were.
# Relative paths start at the root of the repository. See docs/benchmarking.md.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

flags=(--rounds 10)
parse "$@"
rounds=${flags[${#flags[@]} - 1]}
[[ -z $output$FOLDHEX_BENCH_LARGE && "${flags[*]}" =~ ^(--rounds [1-9][0-9]* ?)+$ ]] ||
	wrong_call "the only option is --rounds, which takes a number from 1 up"
case ${#operands[@]}:${operands[0]-} in
0: | 1:measure | 3:peer | 3:all) job=${operands[0]-} ;;
*) wrong_call "expected no argument, or measure, or peer or all with ADAPTER and INPUTS" ;;
esac
cd "$root"
go build -o "$scratch/results" ./internal/tools/results # go run would hide its exit status
raw=$scratch/raw
mkdir "$raw"

# timed NAME COMMAND... prints a command's time, and its rate on the large file, as benchmark text.
timed() {
	local TIMEFORMAT=%3R seconds
	seconds=$({ time "${@:2}" >/dev/null 2>&1; } 2>&1)
	LC_ALL=C awk -v name="$1" -v s="${seconds/,/.}" -v size="$(wc -c <"$file")" \
		'BEGIN { printf "Benchmark%s 1 %.0f ns/op %.0f MB/s\n", name, s * 1e9, size / s / 1e6 }'
}

# large PUZZLE SHAPE SIZE times whole processes on one file in the page cache, once its answer is checked.
large() {
	local exe=$scratch/foldhex.exe file=$scratch/large.txt name=Large/shape=$2 round
	local recipe=(gen "$1" --shape "$2" "$3")
	foldhex "${recipe[@]}" -o "$file"
	if [[ $(part1 <"$scratch/large.json") != "$("$exe" "$1" --json "$file" | part1)" ]]; then
		echo "$me: $name has a wrong answer" >&2
		exit 1
	fi
	sync # Writing the file back would compete with the runs.
	for ((round = 1; round <= rounds; round++)); do
		echo "# round $round of $2"
		timed "$name/job=gen" "$exe" "${recipe[@]}"
		timed "$name/job=read" dd if="$file" of=/dev/null bs=256k
		timed "$name/job=solve" "$exe" "$1" "$file"
	done
	rm "$file" "$scratch/large.json"
}

part1() { grep -o '"part1": *[0-9]*' | tr -d ' '; }

if [[ $job == peer || $job == all ]]; then
	{
		printf 'go: %s\ndate: %s\ncommit: %s\n' "$(go env GOVERSION)" "$(date -u +%F)" "$(commit)"
		echo "command: scripts/results.sh --rounds $rounds peer ADAPTER INPUTS"
		"$scratch/results" peer "$rounds" "${operands[@]:1}"
	} >"$raw/peer.txt"
fi
if [[ $job == measure || $job == all ]]; then
	scripts/bench.sh --full --rounds "$rounds" -o "$scratch/full.txt" >/dev/null
	sed "s|^command: .*|command: scripts/results.sh --rounds $rounds measure|" "$scratch/full.txt" >"$raw/full.txt"
	foldhex bench ./sparse ./dense ./hex --bench 'Sheet|Grid|Area|Walk|Trick' --rounds "$rounds" --benchtime 50ms \
		--alone --label "commit=$(commit)" -o "$raw/packages.txt" >/dev/null
	"$scratch/results" profile "$scratch" | sort >"$raw/profiles.txt"
	{
		large fold puzzle --dots=1e8
		large fold sparse --dots=1e8
		large hex uniform --steps=1e8
	} >"$raw/large.txt"
fi
[[ -z $job ]] || cp "$raw"/*.txt bench/results
"$scratch/results"
