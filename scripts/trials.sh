#!/usr/bin/env bash
# Usage: scripts/trials.sh [KIND...]
#
# Tries the measuring tools on changes of known size, a fixed number of times. It keeps a
# line for every run in bench/results/trials, and renews their table in RESULTS.md.
# With no argument it runs all kinds, which takes about an hour on an idle machine.
#
#   time     20 runs of ab --all with 10% more work in one of four benchmarks, and 2 of go test -count 10
#   small    10 runs of ab --threshold 1 on a benchmark with 3% more work
#   cost     ab, and then alternating runs of go test, on each cost-* case that takes default flags
#   rivals   10 runs of bench on two rivals that differ by 10%, beside a busy loop
#   explain  20 runs of ab --benchtime 200ms on a pipeline that one function makes 25% slower
#   bisect   10 runs of bisect --benchtime 200ms over 60 commits with two steps of 25%
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

(($# > 0)) || set -- time small cost rivals explain bisect
for kind; do
	case $kind in
	-h | --help) show_help ;;
	time | small | cost | rivals | explain | bisect) ;;
	*) wrong_call "unknown kind $kind" ;;
	esac
done
subject=$root/scripts/testdata/subject
names=(Hash Sort Index Chase)
foldhex --version >&2 # This builds it before anything is timed.

commit() {
	git add -A
	git -c user.name=trial -c user.email=trial@example.com -c commit.gpgsign=false commit -q --allow-empty -m "$1"
}

# start_from FOLDER enters a new repository that holds the folder's files.
start_from() {
	cd "$scratch"
	rm -rf repo && cp -R "$1" repo && cd repo
	git init -q && commit first
}

# plant FILE CONSTANT VALUE changes one constant.
plant() {
	sed "s/\($2 *=\).*/\1 $3/" "$1" >planted && mv planted "$1"
}

# measure ARG... runs foldhex, and sets status and seconds. Its output goes to the file $out.
out=$scratch/out
measure() {
	local start=$SECONDS
	status=0
	foldhex "$@" >"$out" 2>"$scratch/notes" || status=$?
	seconds=$((SECONDS - start))
	[[ -s $out ]] || { cat "$scratch/notes" >&2 && exit 1; }
}

# record NAME VALUE UNIT... writes one run as a line of benchmark text.
record() {
	echo "Benchmark$1 1 ${*:2}" | tee -a "$scratch/$kind.txt"
}

# verdicts PLANTED reads ab's CSV, and prints what it says of the planted benchmark and of the others.
verdicts() {
	awk -F, -v planted="$1" '
		NR > 1 && $2 == planted && $3 == "sec/op" { hit = $7 == "worse"; change = $4; together = $18 == "side by side" }
		NR > 1 && $2 != planted && $3 != "" { others[$2] += $7 == "worse" }
		END {
			for (name in others) { count++; alarms += others[name] > 0 }
			printf "%d hits %.1f change %d side-by-side %d unchanged %d alarms", hit, change, together, count, alarms
		}' "$out"
}

try_time() {
	local run name start four='Hash|Sort|Index|Chase'
	for run in {1..20}; do
		name=${names[run % 4]}
		start_from "$subject"
		plant plant.go "extra$name" 10
		measure ab --all --bench "$four" --format csv
		record "Time/planted=$name" "$(verdicts "$name") $seconds seconds $status status"
		if ((run % 10 == 5)); then
			start=$SECONDS
			go -C "$subject" test -run '^$' -bench "$four" -count 10 >/dev/null
			go test -run '^$' -bench "$four" -count 10 >/dev/null
			record GoTest $((SECONDS - start)) seconds
		fi
	done
}

try_small() {
	local run name
	for run in {1..10}; do
		name=${names[run % 4]}
		start_from "$subject"
		plant plant.go "extra$name" 3
		measure ab --bench "$name" --threshold 1 --explain none --format csv
		record "Small/planted=$name" "$(verdicts "$name") $seconds seconds"
	done
}

# unpack ARCHIVE PART FOLDER writes the files of a txtar archive that lie in PART.
unpack() {
	mkdir -p "$3"
	awk -v part="$2/" -v to="$3/" '
		/^-- .* --$/ { file = index($2, part) == 1 ? to substr($2, length(part) + 1) : ""; next }
		file { print >file }' "$1"
}

try_cost() {
	local archive name want hit side change truth
	for archive in "$root"/cmd/foldhex/testdata/cases/ab/cost-*.txtar; do
		grep -qx 'run: ab' "$archive" || continue
		name=$(basename "$archive" .txtar)
		rm -rf "$scratch/base" && unpack "$archive" base "$scratch/base"
		start_from "$scratch/base"
		unpack "$archive" change .
		measure ab --format csv
		want=$(sed -n 's/^verdict: Work = //p' "$archive")
		hit=0
		grep -q "^status: $status$" "$archive" && grep -q ",Work,sec/op,[^,]*,[^,]*,[^,]*,$want" "$out" && hit=1
		change=$(awk -F, '$3 == "sec/op" { print $4 }' "$out")
		if [[ -z $change ]]; then # The benchmark failed, so there is no size to check.
			record "Cost/case=${name#cost-}" $hit hits "$seconds" seconds
			continue
		fi
		go -C "$scratch/base" test -c -o "$scratch/old.test" && go test -c -o "$scratch/new.test"
		for side in old new new old old new new old; do
			"$scratch/$side.test" -test.run '^$' -test.bench . | awk -v side=$side '$4 == "ns/op" { print side, $3 }'
		done >"$out"
		truth=$(awk '{ sum[$1] += $2 } END { printf "%.1f", 100 * (sum["new"] / sum["old"] - 1) }' "$out")
		record "Cost/case=${name#cost-}" $hit hits "$seconds" seconds "$(printf %.1f "$change")" change \
			"$truth" go-test-change
	done
}

try_rivals() {
	local run busy
	start_from "$subject"
	while :; do :; done &
	busy=$!
	for run in {1..10}; do
		measure bench ./rivals --format csv
		record Rivals "$(awk -F, '$4 == "heavy" && $6 == "sec/op" {
			printf "%d hits %.1f change", $5 == "slower", 100 * ($11 - 1) }' "$out") $seconds seconds"
	done
	kill "$busy"
}

try_explain() {
	local run name first stages=(parse check encode store)
	for run in {1..20}; do
		name=${stages[run % 4]}
		start_from "$subject"
		plant stages/stages.go "${name}Steps" 2000
		measure ab ./stages --benchtime 200ms --format json
		first=$(awk -F'"' '$2 == "function" { print $4; exit }' "$out")
		record "Explain/planted=$name" "$([[ $first == *."$name" ]] && echo 1 || echo 0)" hits "$seconds" seconds
	done
}

try_bisect() {
	local run n first second found hit
	for run in {1..10}; do
		first=$((2 + 2 * run)) second=$((59 - 3 * run))
		start_from "$subject"
		for n in {1..60}; do
			# Every commit changes the binary. Three in a row, and two others, do not build.
			printf 'package stages\n\nvar revision = %s\n\nfunc init() { println(revision) }\n' "$n" >stages/revision.go
			case $n in 1 | 25 | 26 | 27 | 45) echo broken >>stages/revision.go ;; esac
			((n != first)) || plant stages/stages.go parseSteps 2000
			((n != second)) || plant stages/stages.go storeSteps 2250
			commit "commit $n"
		done
		measure bisect ./stages --good HEAD~60 --bench Run --benchtime 200ms --explain none --format json
		found=$(sed -n 's/^ *"subject": "commit \([0-9]*\)".*/\1/p' "$out" | xargs)
		hit=0
		[[ $found != "$first $second" ]] || hit=1
		record "Bisect/steps=$first,$second" $hit hits "$seconds" seconds
	done
}

for kind; do
	{
		echo "commit: $(git -C "$root" rev-parse --short HEAD)"
		echo "date: $(date -u +%Y-%m-%d)"
		go -C "$subject" test -run '^$' -bench Hash -benchtime 1x | grep -E '^(goos|goarch|cpu):'
	} >"$scratch/$kind.txt"
	"try_$kind"
	mkdir -p "$root/bench/results/trials"
	mv "$scratch/$kind.txt" "$root/bench/results/trials/"
done
"$root/scripts/results.sh"
