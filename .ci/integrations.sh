# shellcheck shell=bash
# Tries the hook, the action, SARIF, the packages and the completions with the programs that users have.
for program in pre-commit actionlint shellcheck check-jsonschema virtualenv uv wheel fish; do
  need "$program"
done
export BASH_COMPLETION_SCRIPT=$PWD/.tools/bash-completion/share/bash-completion/bash_completion
[[ -f $BASH_COMPLETION_SCRIPT ]] || need bash-completion # it has no program to look for
step shellcheck .ci/run .ci/integrations.sh
step go test -count=1 -timeout 30m -tags integration,release ./packaging/...
