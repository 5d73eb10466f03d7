#!/usr/bin/env bash
# Usage: scripts/results.sh [--rounds N] [--base REV] [process | peak | peer ADAPTER INPUTS]
#
# Rewrites the tables and plots of RESULTS.md from the raw text in bench/results/*.txt.
# It changes only what stands between a marker, such as <!-- table: peer -->, and <!-- end -->.
# With an argument, it first measures one file of raw text anew:
#
#   process              whole commands on large files, beside dd; needs 6 GB of temporary space
#   peak                 the peak memory of each origami implementation, shape by shape
#   peer ADAPTER INPUTS  foldhex race against a self-timed solver, run as "ADAPTER fold" and
#                        "ADAPTER hex", also on the real inputs in INPUTS/fold and INPUTS/hex
#   --rounds N           samples of each benchmark (default 10)
#   --base REV           the commit to compare with (default: the last release; '' for none)
#
# Relative paths start at the root of the repository. See docs/results.md.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

case ${1-} in -h | --help) show_help ;; esac
cd "$root"
go build -o "$scratch/results" ./internal/tools/results # go run would hide its exit status
"$scratch/results" "$@"
