#!/usr/bin/env bash
# Usage: scripts/results.sh [--rounds N] [all ADAPTER INPUTS | peer ADAPTER INPUTS]
#
# Rewrites the tables and the plot of RESULTS.md and README.md from the raw text in
# bench/results. It changes only what stands between a marker, such as
# <!-- table: peer -->, and <!-- end -->. With arguments, it measures first:
#
#   peer ADAPTER INPUTS  race a self-timed solver, run as "ADAPTER fold" and "ADAPTER hex",
#                        on generated inputs and on those in INPUTS/fold and INPUTS/hex
#   all ADAPTER INPUTS   do that, and then run scripts/bench.sh --full
#   --rounds N           samples of each benchmark (default 10)
#
# Relative paths start at the root of the repository. See docs/results.md.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

flags=(--rounds 10)
parse "$@"
[[ -z $output$FOLDHEX_BENCH_LARGE ]] || wrong_call "the only option is --rounds"
cd "$root"
go build -o "$scratch/results" ./internal/tools/results # go run would hide its exit status
case ${#operands[@]}:${operands[0]-} in
0:) ;;
3:peer | 3:all) "$scratch/results" "${flags[@]}" "${operands[@]:1}" ;;
*) wrong_call "expected no argument, or all or peer with ADAPTER and INPUTS" ;;
esac
if [[ ${operands[0]-} == all ]]; then
	scripts/bench.sh --full "${flags[@]}" -o bench/results/full.txt >/dev/null
fi
"$scratch/results"
