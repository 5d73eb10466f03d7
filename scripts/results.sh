#!/usr/bin/env bash
# Usage: scripts/results.sh
#
# Rewrites the tables and plots of RESULTS.md from the raw text in bench/results/*.txt.
# It changes only what stands between a marker, such as <!-- table: memory -->, and <!-- end -->.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

case ${1-} in
'') ;;
-h | --help) show_help ;;
*) wrong_call "it takes no arguments" ;;
esac
cd "$root"
go run ./internal/tools/results
