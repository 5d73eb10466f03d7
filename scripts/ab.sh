#!/usr/bin/env bash
# Usage: scripts/ab.sh [--full] [--rounds N] [--benchtime T] [--threshold P] [-o DIR] REV [FILTER]
#
# Compares the working tree with a git revision, and exits with the status of foldhex gate.
# The revision runs twice in each round, which shows how much the same code varies.
# A sample is the mean of five slices spread over the whole run, since a shared machine
# is slow for seconds at a time: that way such a spell weighs on all samples alike.
#
#   FILTER         a regular expression that a benchmark's whole name must contain
#   --full         allow the largest cases
#   --rounds N     samples of each benchmark (default 20)
#   --benchtime T  the least time for one slice (default 5ms)
#   --threshold P  the slowdown to tolerate, in percent (default 5)
#   -o DIR         keep old.txt, new.txt and again.txt there
#
# Examples:
#   scripts/ab.sh HEAD
#   scripts/ab.sh --benchtime 20ms main 'HexKernel/.*impl=avx2'
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

# Every implementation at the size of real inputs, and auto on several chunks.
# The fewer the benchmarks, the less Holm's correction costs each.
filter='^Benchmark(Fold/shape=puzzle/dots=(1000/|100000/impl=auto)|Hex/shape=puzzle/steps=(10000/|1000000/impl=auto))'

full='' rounds=20 slices=5 benchtime=5ms threshold=5 output='' operands=()
while (($# > 0)); do
	case $1 in
	-h | --help) show_help ;;
	--full) full=1 ;;
	--rounds) rounds=${2-} && shift ;;
	--benchtime) benchtime=${2-} && shift ;;
	--threshold) threshold=${2-} && shift ;;
	-o)
		[[ -n ${2-} ]] || wrong_call "-o takes a folder"
		output=$2 && shift
		;;
	-*) wrong_call "unknown option $1" ;;
	*) operands+=("$1") ;;
	esac
	shift || true
done
((${#operands[@]} == 1 || ${#operands[@]} == 2)) || wrong_call "give a revision, and at most one filter"
check_timing "$rounds" "$benchtime"
percentage='^[0-9]*[.]?[0-9]+$'
[[ $threshold =~ $percentage ]] || wrong_call "--threshold takes a number"
filter=${operands[1]:-$filter}
commit=$(git -C "$root" rev-parse --quiet --verify "${operands[0]}^{commit}") || die "no such revision: ${operands[0]}"
[[ -z $output ]] || mkdir -p "$output"
export FOLDHEX_BENCH_LARGE=$full

# With an index of its own, git writes nothing into the checkout or its .git.
progress "building"
GIT_INDEX_FILE=$scratch/index git -C "$root" read-tree "$commit"
GIT_INDEX_FILE=$scratch/index git -C "$root" checkout-index --all --prefix="$scratch/tree/"
build "$scratch/tree" old
build "$root" new
cp "$scratch/old.exe" "$scratch/again.exe"
(cd "$root" && go build -trimpath -o "$scratch/foldhex.exe" ./cmd/foldhex)

progress "warming up"
slots=(old new again)
for slot in "${slots[@]}"; do
	warm_up "$slot" "$filter"
done
start=$SECONDS
for ((pass = 0; pass < rounds * slices; pass++)); do
	((pass % slices > 0)) || progress_round $((pass / slices)) "$rounds" "$start"
	for turn in 0 1 2; do
		slot=${slots[(pass + turn) % 3]}
		run_round "$slot" "$pass" "$benchtime" "$filter" >>"$scratch/$slot.slices"
	done
done
progress
for slot in "${slots[@]}"; do
	LC_ALL=C awk -v rounds="$rounds" -f "$root/scripts/slices.awk" "$scratch/$slot.slices" >"$scratch/$slot.txt"
done
[[ -z $output ]] || cp "$scratch"/{old,new,again}.txt "$output"

benchstat -table '' -ignore .config old="$scratch/old.txt" new="$scratch/new.txt"
echo
"$scratch/foldhex.exe" gate --threshold "$threshold" --noise "$scratch/again.txt" "$scratch/old.txt" "$scratch/new.txt"
