- id: nbcheck
  name: nbcheck
  description: Find silent bugs in data-science notebooks without running them
  entry: nbcheck analyze
  language: golang
  # Not `types`, since older versions of identify know no notebooks. Not `.md`, since most of those are prose.
  files: (?i)\.(ipynb|py|qmd)$
  # nbcheck passes over these in a folder, so a baseline lacks them, but it checks any file that is named.
  exclude: (^|/)(\.ipynb_checkpoints|\.virtual_documents|__MACOSX|site-packages|node_modules)/|(^|/)\._
  # One process uses all cores, reads each module once, and prints one summary.
  require_serial: true
  # The first version that installs Go where there is none.
  minimum_pre_commit_version: 3.0.0
