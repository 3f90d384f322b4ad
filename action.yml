name: skillbench
description: Check AGENTS.md commands, skills and prompt macros, and annotate the pull request.

inputs:
  path:
    description: The folder to check.
    default: .
  strict:
    description: Fail on warnings too.
    default: "false"
  since:
    description: Report only findings that are absent at this revision, which the checkout must hold.
    default: ""
  baseline:
    description: A file of accepted findings.
    default: ""

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        # Its cache key can only name files in the workspace, and the action's checkout lies outside.
        cache: false
    - name: Build skillbench
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        CGO_ENABLED: "0"
        GOWORK: "off"
      run: go build -o "$RUNNER_TEMP/skillbench/" ./cmd/skillbench
    - name: Check
      shell: bash
      env:
        CHECK_PATH: ${{ inputs.path }}
        STRICT: ${{ inputs.strict }}
        SINCE: ${{ inputs.since }}
        BASELINE: ${{ inputs.baseline }}
      run: |
        "$RUNNER_TEMP/skillbench/skillbench" check --format github --strict="$STRICT" \
          ${SINCE:+--since="$SINCE"} ${BASELINE:+--baseline="$BASELINE"} -- "$CHECK_PATH"
