#!/usr/bin/env bash
# Does the work of the steps in action.yml, which sets the variables in capitals.
#
#   action.sh compare   builds foldhex, runs foldhex ab and writes the job summary
#   action.sh comment   puts that report into the pull request's one comment
set -euo pipefail

fail() {
	echo "::error::$1" >&2
	exit 2
}

# install builds foldhex into a folder. The job's settings for Go are meant for the project.
install() {
	env -u GOOS -u GOARCH -u GOEXPERIMENT GOFLAGS=-buildvcs=false GOWORK=off GOTOOLCHAIN=auto CGO_ENABLED=0 \
		go build -C "$(dirname "$0")/.." -o "$1/" ./cmd/foldhex
}

is_shallow() { [[ $(git rev-parse --is-shallow-repository) == true ]]; }

# fetch gets a commit, with the given options for a shallow clone.
fetch() {
	local depth=
	if is_shallow; then
		depth=$2
	fi
	GIT_TERMINAL_PROMPT=0 git fetch --quiet --no-tags ${depth:+"$depth"} origin "$1" >&2 ||
		fail "Cannot fetch $1 to compare with. Give actions/checkout the option fetch-depth: 0."
}

has() { git cat-file -e "$1^{commit}" 2>/dev/null; }

# base prints the revision to compare with, and fetches what a shallow clone lacks of it.
base() {
	if [[ -n $BASE ]]; then
		echo "$BASE"
		return
	fi
	[[ $TARGET =~ [1-9a-f] ]] ||
		fail "This $GITHUB_EVENT_NAME event has no earlier commit to compare with. Set the input base."
	local head parents old=$TARGET
	head=$(git rev-parse HEAD)
	# git log hides the parents in a shallow clone, but the commit itself still lists them.
	parents=$(git cat-file commit HEAD | sed -n '/^$/,$d; s/^parent //p')
	if [[ $GITHUB_EVENT_NAME == pull_request ]]; then
		if [[ $head == "$GITHUB_SHA" && $parents == *$'\n'* ]]; then
			old=${parents%%$'\n'*} # HEAD is GitHub's trial merge, and this is the target branch as merged.
		else
			# HEAD is the branch itself, which lacks what the target has gained since they forked.
			if is_shallow || ! has "$TARGET"; then
				fetch "$TARGET" --unshallow
			fi
			old=$(git merge-base "$TARGET" HEAD) || fail "The checkout has no history in common with the target branch."
		fi
	fi
	has "$old" || fetch "$old" --depth=1
	[[ $old != "$head" ]] || fail "The checkout is the target branch, and does not hold the change."
	echo "$old"
}

# run_ab prints the report.
run_ab() {
	# That event's checkout lacks the change, and its token may write to the repository.
	[[ $GITHUB_EVENT_NAME != pull_request_target ]] ||
		fail "Benchmarks run a pull request's code. Use the event pull_request."
	local old word words=()
	old=$(base) || exit 2
	# xargs reads quotes as a shell does, but expands and runs nothing.
	echo "$PACKAGES $ARGS" | xargs printf '%s\0' >"$1/words" || fail "The input args has a quote that is not closed."
	while IFS= read -r -d '' word; do
		[[ -z $word && ${#words[@]} == 0 ]] || words+=("$word")
	done <"$1/words"
	install "$1" >&2 || fail "Cannot build foldhex. Set up Go before this step."
	env -u PACKAGES -u ARGS -u BASE -u TARGET "$1/foldhex" ab --base "$old" --format markdown ${words[@]+"${words[@]}"}
}

compare() {
	local folder report outcome status=0
	folder=$(mktemp -d "$RUNNER_TEMP/foldhex.XXXXXX")
	report=$folder/report.md
	(run_ab "$folder") >"$report" || status=$?
	case $status in
	0) outcome=pass ;;
	1) outcome=fail ;;
	3) outcome=inconclusive ;;
	*) outcome=error ;;
	esac
	if [[ ! -s $report ]]; then # This replaces the verdict on an earlier push, which no longer holds.
		outcome=error
		echo "**ERROR:** the benchmarks could not be compared. The job's log says why." >"$report"
	fi
	cat "$report"
	cat "$report" >>"$GITHUB_STEP_SUMMARY"
	printf 'outcome=%s\nreport=%s\n' "$outcome" "$report" >>"$GITHUB_OUTPUT"
	return "$status"
}

# post edits the comment that an earlier run left, or else adds one.
post() {
	local issues=repos/$GITHUB_REPOSITORY/issues key=${KEY//[^A-Za-z0-9._]/_} marker login ids newest
	# Unless it is told otherwise, gh talks to github.com. For an Enterprise Server it reads another variable.
	export GH_HOST=${GITHUB_SERVER_URL#*://} GH_ENTERPRISE_TOKEN=$GH_TOKEN
	marker="<!-- foldhex ab $key -->"
	{
		printf '%s\nBenchmarks of commit %s%s\n\n' "$marker" "$HEAD_COMMIT" "${key:+, job \`$key\`}"
		cat "$REPORT"
	} >"$REPORT.comment" || return
	# Only a person's token has a user. A comment by anyone else is left alone, whatever it starts with.
	login=$(gh api user --jq .login 2>/dev/null) || login=
	ids=$(MARKER=$marker LOGIN=$login gh api --paginate "$issues/$PULL_REQUEST/comments" --jq '.[]
		| select(if env.LOGIN == "" then .user.type == "Bot" else .user.login == env.LOGIN end)
		| select(.body | startswith(env.MARKER)) | .id') || return
	# Runs can end in any order. This question comes last, to leave a newer run no time to finish.
	newest=$(gh api "repos/$GITHUB_REPOSITORY/pulls/$PULL_REQUEST" --jq .head.sha) || return
	if [[ $newest != "$HEAD_COMMIT" ]]; then
		echo "::notice::The pull request has a newer commit, so this report is only in the job summary."
	elif [[ -n $ids ]]; then
		gh api --silent --method PATCH "$issues/comments/${ids%%$'\n'*}" --field "body=@$REPORT.comment"
	else
		gh api --silent --method POST "$issues/$PULL_REQUEST/comments" --field "body=@$REPORT.comment"
	fi
}

# comment never fails the job, whose status is the verdict.
comment() {
	if [[ $HEAD_REPOSITORY != "$GITHUB_REPOSITORY" ]]; then
		echo "::notice::A pull request from a fork cannot be commented on. The report is in the job summary."
	elif [[ -n $REPORT ]] && ! post; then
		echo "::warning::Cannot comment without the permission pull-requests: write. The report is in the job summary."
	fi
}

case ${1-} in
compare | comment) "$1" ;;
*) fail "usage: action.sh compare|comment" ;;
esac
