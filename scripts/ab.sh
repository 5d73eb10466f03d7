#!/usr/bin/env bash
# Usage: scripts/ab.sh [--full] [--time T] [--rounds N] [--benchtime T] [--threshold P] [-o DIR] REV [FILTER]
#
# Runs foldhex ab on this project's benchmarks, with benchstat's table before its verdicts.
#
#   FILTER         a regular expression that a benchmark's whole name must contain
#   --full         allow the largest cases
#   --time T       the most that an undecided benchmark may take (default 5s)
#   --rounds N     take exactly so many samples of each benchmark
#   --benchtime T  the time of one sample (default 120ms)
#   --threshold P  the slowdown to tolerate, in percent (default 5)
#   -o DIR         keep old.txt and new.txt there
#
# Examples:
#   scripts/ab.sh HEAD
#   scripts/ab.sh --time 20s main 'HexKernel/.*kernel=avx2'
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

# Every implementation at the size of real inputs, and auto on several chunks.
quick='^Benchmark(Fold/shape=puzzle/dots=(1000/|100000/impl=auto)|Hex/shape=puzzle/steps=(10000/|1000000/impl=auto))'

# These benchmarks have no costs that come late, so short runs show all of them.
flags=(./bench --all --explain none --benchtime 120ms --time 5s) status=0
parse "$@"
((${#operands[@]} == 1 || ${#operands[@]} == 2)) || wrong_call "give a revision, and at most one filter"
output=${output:-$scratch}
cd "$root"
export FOLDHEX_BENCH_MATCH=${operands[1]:-$quick}
foldhex ab "${flags[@]}" --base "${operands[0]}" -o "$output" >"$scratch/verdicts" || status=$?
[[ -s $scratch/verdicts ]] || exit "$status"
benchstat -table '' -ignore .config old="$output/old.txt" new="$output/new.txt"
echo
cat "$scratch/verdicts"
exit "$status"
