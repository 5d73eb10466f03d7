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

flags=(./bench --rounds 10 --benchtime 30ms) status=0
parse "$@"
((${#operands[@]} <= 1)) || wrong_call "give one filter"
[[ -z $FOLDHEX_BENCH_LARGE ]] || quick="^Benchmark($(IFS='|' && echo "${published[*]}"))"
output=${output:-$root/bench/results/local/$(date +%Y%m%d-%H%M%S).txt}
mkdir -p "$(dirname "$output")"
cd "$root"
FOLDHEX_BENCH_MATCH=${operands[0]:-$quick} foldhex bench "${flags[@]}" -o "$output" \
	--label "commit=$(git describe --always --dirty 2>/dev/null || echo unknown)" --label "command=scripts/bench.sh $*" \
	--label "seeds=from 1 up, one for each input in rotation" >"$scratch/ranking" || status=$?
[[ -s $scratch/ranking ]] || exit "$status"

# One call for each benchmark function, since each has another first column to compare with.
for name in $(grep -o '^Benchmark[A-Za-z0-9_]*' "$output" | uniq); do
	grep "^${name}[^A-Za-z0-9_]" "$output" | benchstat -table .name -col /impl -
	echo
done
printf 'Raw text: %s\nFor rankings, memory and plots: go run ./cmd/foldhex report FILE\n' "$output" >&2
exit "$status"
