//go:build unix

package scripts_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A job is a run of a workflow, with stand-ins for gh, go and foldhex.
type job struct {
	*testing.T
	dir string
	env []string
}

// newJob makes a shallow clone of one branch, as actions/checkout does. In its
// origin, main has moved on twice since topic forked, and once since the trial merge.
func newJob(t *testing.T, branch string) *job {
	for _, tool := range []string{"git", "bash", "jq"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	j := &job{T: t, dir: t.TempDir()}
	j.env = []string{
		"PATH=" + root + "/scripts/testdata/action:" + os.Getenv("PATH"), "HOME=" + j.dir, "RUNNER_TEMP=" + j.dir, "GITHUB_ACTION_PATH=" + root,
		"GITHUB_EVENT_NAME=pull_request", "GITHUB_REPOSITORY=o/r", "GITHUB_OUTPUT=" + j.dir + "/output", "GITHUB_STEP_SUMMARY=" + j.dir + "/summary",
		"COMMENTS=" + j.dir + "/comments", "PACKAGES=./...", "ARGS=", "BASE=", "KEY=", "PULL_REQUEST=7", "HEAD_REPOSITORY=o/r",
	}
	j.shell(0, `git config --global user.name test; git config --global user.email test@example.com
		c() { git commit -q --allow-empty -m "$1"; }
		git init -qb main origin; cd origin; git config uploadpack.allowAnySHA1InWant true
		c fork; git switch -qc topic; c one; c two; git switch -q main; c merged
		git switch -qc trial; git merge -q topic -m trial; git switch -q main; c later
		cd ..; git clone -q --depth 1 --branch `+branch+` "file://$PWD/origin" clone
		echo '[{"id": 1, "user": {"type": "User"}, "body": "<!-- foldhex ab  --> quoted"}]' >comments`)
	j.env = append(j.env, "GITHUB_SHA="+j.shell(0, "git -C origin rev-parse trial"), "TARGET="+j.shell(0, "git -C origin rev-parse main"))
	return j
}

func (j *job) shell(status int, script string, env ...string) string {
	j.Helper()
	cmd := exec.CommandContext(j.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = j.dir, slices.Concat(j.env, env)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		j.Fatalf("%s with %q: %v; want status %d\n%s", script, env, err, status, output)
	}
	return strings.TrimSpace(string(output))
}

// run runs both steps, and checks the status of the first and a text in their logs.
func (j *job) run(status int, want string, env ...string) {
	j.Helper()
	const step = `cd clone; bash "$GITHUB_ACTION_PATH/scripts/action.sh" `
	log := j.shell(status, ": >output; : >summary; "+step+"compare", env...)
	report := j.shell(0, "sed -n 's/^report=//p' output; cmp summary $(sed -n 's/^report=//p' output)")
	log += j.shell(0, step+"comment", append([]string{"GH_TOKEN=secret", "REPORT=" + report}, env...)...)
	if log += "\n" + j.shell(0, "cat output"); !strings.Contains(log, want) {
		j.Errorf("with %q, want %q in\n%s", env, want, log)
	}
}

// expectComments checks the comments after the first, which is a user's and must stay.
func (j *job) expectComments(want ...string) {
	j.Helper()
	var got []struct{ Body string }
	if err := json.Unmarshal([]byte(j.shell(0, "cat comments")), &got); err != nil || len(got) != 1+len(want) {
		j.Fatalf("got %q, %v; want %q", got, err, want)
	}
	for i, text := range append([]string{"quoted"}, want...) {
		if !strings.Contains(got[i].Body, text) {
			j.Errorf("comment %d is %q, want %q in it", i, got[i].Body, text)
		}
	}
}

func TestActionKeepsOneComment(t *testing.T) {
	j := newJob(t, "trial")
	j.run(0, "outcome=pass")
	j.expectComments("old is merged: [--format] [markdown] [./...]\n")
	j.run(1, "outcome=fail", "STATUS=1", `ARGS=--bench 'A b|$HOME' *`)
	j.expectComments("[./...] [--bench] [A b|$HOME] [*]")
	j.run(1, "outcome=error", "SILENT=1")
	j.expectComments("could not be compared")
	j.run(3, "outcome=inconclusive", "STATUS=3", "KEY=arm64 -->")
	j.expectComments("could not be compared", "old is merged")
}

func TestActionWithoutTheRightToComment(t *testing.T) {
	j := newJob(t, "trial")
	j.run(1, "::notice::", "STATUS=1", "HEAD_REPOSITORY=stranger/r")
	j.run(0, "::warning::", "GH_TOKEN=read-only")
	j.expectComments()
}

func TestActionFindsTheOldSide(t *testing.T) {
	newJob(t, "topic").run(0, "old is fork:")
	newJob(t, "main").run(2, "does not hold the change")
	j := newJob(t, "trial")
	j.run(0, "old is later:", "GITHUB_EVENT_NAME=merge_group")
	j.run(0, "old is trial:", "BASE=HEAD")
	j.run(2, "Set the input base", "GITHUB_EVENT_NAME=push", "TARGET="+strings.Repeat("0", 40))
	j.run(2, "fetch-depth", "GITHUB_EVENT_NAME=push", "TARGET="+strings.Repeat("a", 40))
	j.run(2, "Use the event pull_request", "GITHUB_EVENT_NAME=pull_request_target")
	j.run(2, "quote", "ARGS='")
}
