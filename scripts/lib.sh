# shellcheck shell=bash
# What the scripts share. It keeps to bash 3.2, which macOS ships.

me=${0##*/}
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=$(mktemp -d)
trap 'jobs -p | xargs kill 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

wrong_call() {
	echo "$me: $*; see $me --help" >&2
	exit 2
}

# show_help prints the comment that opens the script.
show_help() {
	sed -n '1d; /^#/!q; s/^# \{0,1\}//p' "$0"
	exit
}

# parse ARG... sets output and operands, and adds what foldhex takes to flags.
# shellcheck disable=SC2034 # for the caller
parse() {
	output='' operands=()
	export FOLDHEX_BENCH_LARGE=''
	while (($# > 0)); do
		case $1 in
		-h | --help) show_help ;;
		--full) FOLDHEX_BENCH_LARGE=1 && flags+=(--timeout 10m) ;;
		--rounds | --benchtime | --threshold | --time) flags+=("$1" "${2-}") && shift ;;
		-o)
			[[ -n ${2-} ]] || wrong_call "-o takes a name"
			output=$2 && shift
			;;
		-*) wrong_call "unknown option $1" ;;
		*) operands+=("$1") ;;
		esac
		shift || true
	done
	[[ -z $output || $output == /* ]] || output=$PWD/$output
}

# foldhex ARG... runs the working tree's command. As a job, it ends with the script.
foldhex() {
	[[ -x $scratch/foldhex.exe ]] || go build -C "$root" -o "$scratch/foldhex.exe" ./cmd/foldhex || exit
	"$scratch/foldhex.exe" "$@" &
	wait $!
}

# commit names the code that is measured. Raw text, pages and plots do not make it dirty.
commit() {
	local name
	name=$(git rev-parse --short HEAD 2>/dev/null) || { echo unknown && return; }
	[[ -z $(git status --porcelain -- . ':!bench/results' ':!*.md' ':!*.svg') ]] || name+=-dirty
	echo "$name"
}

benchstat() {
	go tool benchstat -filter '.unit:(sec/op OR wrong OR crashed OR timeout OR too-large)' "$@"
}
