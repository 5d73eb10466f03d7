# This builds foldhex from the action's own checkout, with a newer Go if that needs one.
# The benchmarks are built with the Go that the job has set up.
name: foldhex ab
description: Tell whether a pull request made a Go project's benchmarks worse.
inputs:
  packages:
    description: The packages to compare, separated by spaces. ./... includes nested modules.
    default: ./...
  args:
    description: More arguments for foldhex ab, quoted as in a shell. Nothing is expanded.
    default: ""
  base:
    description: A fetched revision to compare with. By default it is the branch that the change goes into.
    default: ""
  working-directory:
    description: The folder of the Go module.
    default: .
  comment:
    description: Whether to keep a comment on the pull request. A failure to comment is only a warning.
    default: "true"
  comment-key:
    description: Tells the comments apart, where several jobs use this action.
    default: ""
  token:
    description: The token with which to comment.
    default: ${{ github.token }}
outputs:
  outcome:
    description: pass, fail, inconclusive, or error if nothing could be compared. All but pass fail the step.
    value: ${{ steps.compare.outputs.outcome }}
  report:
    description: The path of the report, in Markdown.
    value: ${{ steps.compare.outputs.report }}
runs:
  using: composite
  steps:
    - id: compare
      name: Compare the benchmarks
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" compare
      env:
        PACKAGES: ${{ inputs.packages }}
        ARGS: ${{ inputs.args }}
        BASE: ${{ inputs.base }}
        TARGET: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
    # The token is given to this step alone, which starts none of the project's code.
    - name: Update the comment
      if: ${{ !cancelled() && inputs.comment == 'true' && github.event_name == 'pull_request' }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" comment
      env:
        GH_TOKEN: ${{ inputs.token }}
        REPORT: ${{ steps.compare.outputs.report }}
        KEY: ${{ inputs.comment-key }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        HEAD_COMMIT: ${{ github.event.pull_request.head.sha }}
        HEAD_REPOSITORY: ${{ github.event.pull_request.head.repo.full_name }}
