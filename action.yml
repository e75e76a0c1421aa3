name: nbcheck
description: Find silent bugs in data-science notebooks without running them

inputs:
  paths:
    description: Files and folders to check, one on each line
    default: .
  args:
    description: Further options of `nbcheck analyze`, separated by white space
    default: ""
  changed-only:
    description: On a pull request, check only the files that it changes or reaches (true or false)
    default: "true"
  sarif-file:
    description: Also write the findings of all files, changed or not, to this SARIF file
    default: ""
  working-directory:
    description: The folder that the paths start from
    default: .

runs:
  using: composite
  steps:
    # A branch or a tag can move, so the source itself names the cached program.
    - name: Hash the source
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi; }
        hash=$(find . -path './.*' -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 cat | digest)
        echo "key=nbcheck-$RUNNER_OS-$RUNNER_ARCH-${hash%% *}" >>"$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/nbcheck
        key: ${{ steps.source.outputs.key }}

    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false

    - name: Build nbcheck
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -trimpath -buildvcs=false -o "$RUNNER_TEMP/nbcheck/" ./cmd/nbcheck

    # actions/cache itself would save nothing after a run with findings.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/nbcheck
        key: ${{ steps.source.outputs.key }}

    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        NBCHECK_PATHS: ${{ inputs.paths }}
        NBCHECK_ARGS: ${{ inputs.args }}
        NBCHECK_CHANGED_ONLY: ${{ inputs.changed-only }}
        NBCHECK_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        # With no delimiter to find, read takes all lines, and then fails.
        IFS=$'\n' read -r -d '' -a paths <<<"$NBCHECK_PATHS" || true
        read -r -d '' -a args <<<"$NBCHECK_ARGS" || true
        nbcheck=$RUNNER_TEMP/nbcheck/nbcheck

        # A pull request is checked out as a merge, whose first parent is the base. The event's base.sha can be older.
        base=
        if [[ $NBCHECK_CHANGED_ONLY == true && $GITHUB_EVENT_NAME == pull_request ]]; then
          if [[ $(git rev-parse HEAD) == "$GITHUB_SHA" ]] &&
            { git rev-parse --quiet --verify HEAD^ >/dev/null || git fetch --quiet --no-tags --depth=2 origin "$GITHUB_SHA"; }; then
            base=HEAD^
          else
            echo "nbcheck: checking all files, since the checkout is not the pull request's merge commit with its parents"
          fi
        fi

        if [[ -n $NBCHECK_SARIF_FILE ]]; then
          mkdir -p -- "$(dirname -- "$NBCHECK_SARIF_FILE")"
          # The next run decides whether the step fails.
          "$nbcheck" analyze "${args[@]}" --format sarif --changed-since= -- "${paths[@]}" >"$NBCHECK_SARIF_FILE" || true
        fi
        "$nbcheck" analyze --changed-since="$base" "${args[@]}" -- "${paths[@]}"

branding:
  icon: check-circle
  color: blue
