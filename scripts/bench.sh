#!/usr/bin/env bash
# Usage: scripts/bench.sh [--full] [--list] [--base IMPL] [--rounds N] [--benchtime T] [-o FILE] [FILTER]
#
# Compares the implementations in interleaved rounds. It prints benchstat's table for
# each of them against a base, and then ranks them all. Sheets that an implementation
# refuses are ranked apart, so that no mean favours it for leaving them out.
#
#   FILTER         a regular expression that a benchmark's whole name must contain
#   --full         allow the largest cases; with no FILTER, run what RESULTS.md shows
#   --list         print the names of the selected benchmarks, and measure nothing
#   --base IMPL    the implementation that benchstat compares with (default auto)
#   --rounds N     samples of each benchmark (default 10)
#   --benchtime T  the length of one sample, as in go test (default 30ms)
#   -o FILE        where to keep the raw text (default: in bench/results/local)
#
# Examples:
#   scripts/bench.sh
#   scripts/bench.sh --list .
#   scripts/bench.sh --base radix 'FoldArea/dots=10000/'
#   scripts/bench.sh --full 'Hex/shape=orbit/.*impl=(packed|auto)'
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

quick=(
	'Fold/shape=(puzzle|sparse)/dots=10{3,5}/'
	'Hex/shape=(puzzle|uniform)/steps=1(0{4}|0{6})/'
)

published=(
	'Fold/shape=puzzle/dots=1000/'
	'Hex/shape=puzzle/steps=10000/'
	'FoldParser/'
	'HexReader/'
	'Fold(Kernel|Threads)/shape=puzzle/dots=1(000|0{7})/'
	'Hex(Kernel|Threads)/(shape=puzzle/steps=10000|shape=uniform/steps=10{8})/'
	'Fold(AfterGC)?/shape=(puzzle|sparse|clustered)/dots=10{5}/impl=(twomaps|sorted|radix|hashset|bitset|roaring)$'
	'FoldArea/dots=10{3,6}/.*impl=(radix|hashset|bitset)$'
)

command="scripts/bench.sh $*" list=false base='' shared=()
while (($# > 0)); do
	case $1 in
	--list) list=true ;;
	--base)
		[[ -n ${2-} ]] || wrong_call "--base takes the name of an implementation"
		base=$2 && shift
		;;
	*) shared+=("$1") ;;
	esac
	shift
done
flags=(./bench --rounds 10 --benchtime 30ms) status=0
parse ${shared[@]+"${shared[@]}"}
((${#operands[@]} <= 1)) || wrong_call "give one filter"
if [[ -n $FOLDHEX_BENCH_LARGE ]]; then
	quick=("${published[@]}")
	flags+=(--alone) # Large cases need all of the cache and the cores.
fi
export FOLDHEX_BENCH_MATCH=${operands[0]:-"^Benchmark($(IFS='|' && echo "${quick[*]}"))"}
cd "$root"

# selected prints the names of the benchmarks that the filter selects.
selected() {
	if ! FOLDHEX_BENCH_LIST=1 go test -vet=off -run '^$' -bench . ./bench >"$scratch/listing"; then
		grep -m 1 'FOLDHEX_BENCH' "$scratch/listing" >&2 || cat "$scratch/listing" >&2
		return 1
	fi
	sed -n 's/^Benchmark//p' "$scratch/listing"
}

names=$(selected)
if [[ -z $names ]]; then
	if [[ -n $(FOLDHEX_BENCH_LARGE=1 selected) ]]; then
		echo "$me: only large cases match '$FOLDHEX_BENCH_MATCH', and they need --full" >&2
	else
		echo "$me: no benchmark matches '$FOLDHEX_BENCH_MATCH'; '$me --full --list .' prints all names" >&2
	fi
	exit 1
fi
if $list; then
	echo "$names"
	exit
fi

# impls_of prints each implementation, kernel or the like that ends a name in its input, in order and once.
impls_of() {
	sed 's/[[:space:]].*//; s/.*=//; s/-[0-9]*$//' | awk '!seen[$0]++'
}

if [[ -n $base ]] && ! grep -qxF -- "$base" <<<"$(impls_of <<<"$names")"; then
	wrong_call "--base $base is not among the selected implementations: $(impls_of <<<"$names" | xargs)"
fi

output=${output:-$root/bench/results/local/$(date +%Y%m%d-%H%M%S).txt}
mkdir -p "$(dirname "$output")"
foldhex bench "${flags[@]}" -o "$output" \
	--label "commit=$(commit)" --label "command=$command" \
	--label "seeds=from 1 up, one for each input in rotation" >"$scratch/ranking" || status=$?
[[ -s $scratch/ranking ]] || exit "$status"

# benchstat needs about 40 columns for each implementation, so each gets a table of
# its own beside the base. Failed runs have no time, and are left to the ranking.
for name in $(cut -d / -f 1 <<<"$names" | uniq); do
	grep "^Benchmark$name/.* ns/op" "$output" >"$scratch/times" || continue
	impls=$(impls_of <"$scratch/times")
	key=$(sed 's/[[:space:]].*//; s|.*/||; s/=.*//; q' "$scratch/times")
	first=$(grep -xF -- "${base:-auto}" <<<"$impls" || grep -xF auto <<<"$impls" || head -n 1 <<<"$impls")
	for impl in $(grep -vxF -- "$first" <<<"$impls" || echo "$first"); do
		benchstat -table .name -col "/$key@(\"$first\" \"$impl\")" - <"$scratch/times"
		echo
	done
done
printf 'Raw text: %s\nFor plots and other units: go run ./cmd/foldhex report FILE\n\n' "$output" >&2

# Cases that an implementation refused go to one file, without that implementation, and the rest to another.
awk -v refused="$scratch/refused" -v rest="$scratch/rest" '
	{ name = $1; sub(/\/impl=.*/, "", name) }
	NR == FNR { if ($4 == "too-large") isRefused[name] = 1; next }
	!/^Benchmark/ { print >refused; print >rest; next }
	$4 != "too-large" { print >(name in isRefused ? refused : rest) }' "$output" "$output"
if grep -q '^Benchmark' "$scratch/refused" && grep -q '^Benchmark' "$scratch/rest"; then
	printf 'Sparse sheets, which are too large for bitset:\n\n'
	foldhex report "$scratch/refused"
	printf '\nInputs that every implementation takes:\n\n'
	foldhex report "$scratch/rest"
else
	cat "$scratch/ranking"
fi
exit "$status"
