#!/usr/bin/env bash
# Usage: scripts/trials.sh [time] [heap] [allocation]
#
# Tries foldhex ab on changes of known size, planted in a small module. It keeps
# every run in bench/results/ab, and renews their table in RESULTS.md.
# With no argument it runs all three kinds, which takes about 20 minutes.
#
#   time        20 runs of 4 benchmarks, with 10% more work in each in turn
#   heap        2 runs of a change that costs only the garbage collector
#   allocation  2 runs with one more allocation
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

(($# > 0)) || set -- time heap allocation
for kind; do
	case $kind in
	-h | --help) show_help ;;
	time | heap | allocation) ;;
	*) wrong_call "unknown kind $kind" ;;
	esac
done
subject=$root/internal/measure/experiment/testdata/subject
cp -R "$subject" "$scratch/subject"
cd "$scratch/subject"
git init -q && git add -A && git -c user.name=trial -c user.email=trial@example.com -c commit.gpgsign=false commit -qm subject

# trial RUN PLANTED CONSTANT VALUE FLAG... keeps a run in the folder KIND/RUN-PLANTED.
trial() {
	local folder=$scratch/$kind/$1-$2
	echo "$kind, run $1: $3 = $4"
	sed "s/\($3 *=\).*/\1 $4/" "$subject/plant.go" >plant.go
	foldhex ab -o "$folder" --label "plant=$3 = $4" "${@:5}" || [[ -s $folder/new.txt ]] # A caught change fails the run.
}

for kind; do
	case $kind in
	time)
		names=(Hash Sort Index Chase)
		for run in {1..20}; do
			name=${names[run % 4]}
			trial "$run" "$name" "extra$name" 10 --time 10s --bench 'Hash|Sort|Index|Chase'
		done
		;;
	heap) for run in 1 2; do trial "$run" Garbage linkedHeap true --time 30s --bench Garbage; done ;;
	allocation) for run in 1 2; do trial "$run" Hash extraAllocs 1 --time 10s --bench Hash; done ;;
	esac
	mkdir -p "$root/bench/results/ab"
	rm -rf "${root:?}/bench/results/ab/$kind"
	mv "$scratch/$kind" "$root/bench/results/ab/$kind"
done
"$root/scripts/results.sh"
