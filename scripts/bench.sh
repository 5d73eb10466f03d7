#!/usr/bin/env bash
# Usage: scripts/bench.sh [--full] [--rounds N] [--benchtime T] [-o FILE] [FILTER]
#
# Compares the implementations in interleaved rounds, and prints benchstat's table.
#
#   FILTER         a regular expression that a benchmark's whole name must contain
#   --full         allow the largest cases; with no FILTER, run what RESULTS.md shows
#   --rounds N     samples of each benchmark (default 10)
#   --benchtime T  the least time for one sample (default 30ms)
#   -o FILE        where to keep the raw text (default: in bench/results/local)
#
# Examples:
#   scripts/bench.sh
#   scripts/bench.sh 'FoldArea/dots=10000/'
#   scripts/bench.sh --full 'Hex/shape=orbit/.*impl=(cube|auto)'
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

quick='^Benchmark(Fold|Hex)/'

# The plain references are left out where one call takes many seconds or gigabytes.
published=(
	'Fold/shape=puzzle/dots=10{2,6}/'
	'Fold/shape=puzzle/dots=10{7}/impl=[^m]'
	'Hex/shape=puzzle/steps=10{3,7}/'
	'Hex/shape=puzzle/steps=10{8}/impl=(cube|auto)'
	'Fold(Parse|Solve)?/shape=.*/dots=10{5}/'
	'Hex(Parse|Solve)?/shape=.*/steps=10{6}/'
	'FoldArea/dots=10{2,5}/'
	'FoldArea/dots=10{6}/.*impl=[^m]'
	'(Fold|Hex)(Kernel|Threads|Read|Form)/'
)

command="scripts/bench.sh $*"
full='' rounds=10 benchtime=30ms output='' filter='' failed=0
while (($# > 0)); do
	case $1 in
	-h | --help) show_help ;;
	--full) full=1 ;;
	--rounds) rounds=${2-} && shift ;;
	--benchtime) benchtime=${2-} && shift ;;
	-o)
		[[ -n ${2-} ]] || wrong_call "-o takes a file"
		output=$2 && shift
		;;
	-*) wrong_call "unknown option $1" ;;
	*)
		[[ -z $filter ]] || wrong_call "give one filter"
		filter=$1
		;;
	esac
	shift || true
done
check_timing "$rounds" "$benchtime"
if [[ -z $filter && -n $full ]]; then
	filter="^Benchmark($(IFS='|' && echo "${published[*]}"))"
fi
filter=${filter:-$quick}
output=${output:-$root/bench/results/local/$(date +%Y%m%d-%H%M%S).txt}
mkdir -p "$(dirname "$output")"
[[ ! -d $output && -w $(dirname "$output") ]] || die "cannot write $output"
export FOLDHEX_BENCH_LARGE=$full

raw=$scratch/raw.txt
{
	echo "date: $(date -u +%Y-%m-%d)"
	echo "commit: $(git -C "$root" describe --always --dirty 2>/dev/null || echo unknown)"
	echo "go: $(cd "$root" && go env GOVERSION)"
	echo "command: $command"
	echo "seeds: from 1 up, one for each input in rotation"
} >"$raw"

progress "building"
build "$root" working
progress "warming up"
warm_up working "$filter"
start=$SECONDS
for ((round = 0; round < rounds; round++)); do
	progress_round "$round" "$rounds" "$start"
	run_round working "$round" "$benchtime" "$filter" >>"$raw"
done
progress
cp "$raw" "$output.partial" && mv "$output.partial" "$output"

# One call for each benchmark function, since each has another first column to compare with.
grep -o '^Benchmark[A-Za-z0-9_]*' "$raw" | awk '!seen[$0]++' | while read -r name; do
	grep "^${name}[^A-Za-z0-9_]" "$raw" | benchstat -table .name -col /impl -
	echo
done
printf 'Raw text: %s\nFor rankings, memory and plots: go run ./cmd/foldhex report FILE\n' "$output" >&2
((failed == 0)) || die "a benchmark failed; the raw text says why"
