version: "2"

linters:
  default: standard
  enable:
    - misspell
    - revive
    - unconvert
  exclusions:
    presets:
      - std-error-handling # Close on what was only read, and printing

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
