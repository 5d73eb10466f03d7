version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, revive, unconvert, unparam]
  settings:
    misspell:
      ignore-rules: [cancelled, cancelling]
  exclusions:
    presets: [std-error-handling]
    rules:
      # avo is made to be dot-imported, so that a generator reads like assembly.
      - path: internal/tools/asmgen/
        text: dot.imports
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
