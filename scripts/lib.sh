# shellcheck shell=bash
# What bench.sh and ab.sh share. It keeps to bash 3.2, which macOS ships.

me=${0##*/}
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT
trap 'exit 143' TERM
trap 'exit 129' HUP

die() {
	echo "$me: $*" >&2
	exit 1
}

wrong_call() {
	echo "$me: $*; see $me --help" >&2
	exit 2
}

# show_help prints the comment that opens the script.
show_help() {
	local line
	while IFS= read -r line; do
		case $line in
		'#!'*) ;;
		'#'*) echo "${line:2}" ;;
		*) exit 0 ;;
		esac
	done <"$0"
}

# check_timing ROUNDS BENCHTIME refuses values that would fail only after the build.
check_timing() {
	local count='^[1-9][0-9]*$' duration='^([0-9]*[.]?[0-9]+(ns|us|ms|s|m)|[1-9][0-9]*x)$'
	[[ $1 =~ $count ]] || wrong_call "--rounds takes a positive whole number"
	[[ $2 =~ $duration ]] || wrong_call "--benchtime takes a time such as 50ms or a count such as 10x"
}

# progress TEXT rewrites one line on a terminal, and adds a line elsewhere.
progress() {
	if [[ -t 2 ]]; then
		printf '\r\033[K%s' "$*" >&2
	elif [[ -n $* ]]; then
		echo "$*" >&2
	fi
}

# progress_round DONE TOTAL START, where START is $SECONDS at the first round.
progress_round() {
	local left=
	(($1 == 0)) || left=", about $(((SECONDS - $3) * ($2 - $1) / $1)) s left"
	progress "round $(($1 + 1)) of $2$left"
}

# build TREE NAME compiles the benchmarks of a source tree.
build() {
	(cd "$1" && go test -c -trimpath -vet=off -o "$scratch/$2.exe" ./bench) || die "the benchmarks of the $2 tree do not build"
}

# run_round NAME ROUND BENCHTIME FILTER prints one sample of each selected
# benchmark. It sets failed if one of them failed, which is a result like any
# other. If the process dies, the benchmarks after that one have none: it stops.
run_round() {
	local status=0
	FOLDHEX_BENCH_ROUND=$2 FOLDHEX_BENCH_MATCH=$4 \
		"$scratch/$1.exe" -test.run '^$' -test.bench . -test.benchtime "$3" >"$scratch/round" || status=$?
	if ((status > 1)); then
		cat "$scratch/round" >&2
		die "the benchmarks of the $1 tree ended with status $status"
	fi
	# shellcheck disable=SC2034 # for the caller
	((status == 0)) || failed=1
	cat "$scratch/round"
}

# warm_up NAME FILTER runs each benchmark once for nothing. go test passes when
# it runs no benchmark at all; this does not.
warm_up() {
	run_round "$1" 0 1x "$2" >"$scratch/warm-up"
	grep -q '^Benchmark' "$scratch/warm-up" && return
	progress
	grep FOLDHEX_BENCH "$scratch/warm-up" | head -n 1 >&2 || true
	die "no benchmark of the $1 tree matches $2"
}

benchstat() {
	(cd "$root" && go tool benchstat -filter '.unit:(sec/op OR wrong OR crashed OR timeout OR too-large)' "$@")
}
