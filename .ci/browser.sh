# shellcheck shell=bash
# Opens the HTML report in Chromium, and lints the report's style sheet and the test's script.

# conda-forge has no Chromium.
if ! command -v chromium >/dev/null; then
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  step "${as_root[@]}" apt-get update -qq
  step "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium fonts-liberation
fi
step go test -tags integration -count 1 -run InChromium ./internal/report

need biome
need shellcheck
step biome lint --error-on-warnings internal/report/html.css internal/report/testdata/probe.js
step shellcheck .ci/browser.sh
