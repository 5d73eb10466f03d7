version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, misspell, nilerr, revive, unconvert, unparam]
  settings:
    # The "May import" column of docs/architecture.md. A final $ leaves out the packages below.
    depguard:
      rules:
        outside:
          list-mode: lax
          files: ["**/internal/outside/**", "!$test"]
          deny: [{pkg: github.com/foldhex/foldhex, desc: the built-in solvers are reached through the root package}]
          allow:
            - github.com/foldhex/foldhex$
            - github.com/foldhex/foldhex/internal/solve/scan
            - github.com/foldhex/foldhex/internal/outside
            - github.com/foldhex/foldhex/internal/perf
            - github.com/foldhex/foldhex/internal/trial
            - github.com/foldhex/foldhex/internal/lazyregexp
            - github.com/foldhex/foldhex/internal/corpus
            - github.com/foldhex/foldhex/internal/atomicfile
            - github.com/foldhex/foldhex/internal/font
            - github.com/foldhex/foldhex/inputs
            - github.com/foldhex/foldhex/paper
            - github.com/foldhex/foldhex/hex$
        perf:
          list-mode: lax
          files: ["**/internal/perf/**", "!$test"]
          deny: [{pkg: github.com/foldhex/foldhex, desc: measuring and comparing know no puzzle}]
          allow:
            - github.com/foldhex/foldhex/internal/perf
            - github.com/foldhex/foldhex/internal/draw/chart
            - github.com/foldhex/foldhex/internal/lazyregexp
            - github.com/foldhex/foldhex/internal/safejson
        picture:
          list-mode: lax
          files: ["**/internal/draw/picture/**", "!$test"]
          deny: [{pkg: github.com/foldhex/foldhex, desc: pictures need only dots and moves}]
          allow:
            - github.com/foldhex/foldhex/internal/bounds
            - github.com/foldhex/foldhex/paper
            - github.com/foldhex/foldhex/hex$
        leaves:
          list-mode: lax
          files: ["**/internal/draw/chart/**", "**/internal/atomicfile/**", "**/internal/font/**", "!$test"]
          deny: [{pkg: github.com/foldhex/foldhex, desc: this package imports nothing of ours}]
        corpus:
          list-mode: lax
          files: ["**/internal/corpus/**", "!$test"]
          deny: [{pkg: github.com/foldhex/foldhex, desc: answer files are described with the public packages}]
          allow:
            - github.com/foldhex/foldhex$
            - github.com/foldhex/foldhex/inputs
            - github.com/foldhex/foldhex/paper
            - github.com/foldhex/foldhex/hex$
            - github.com/foldhex/foldhex/internal/atomicfile
            - github.com/foldhex/foldhex/internal/safejson
        inputs:
          list-mode: lax
          files: ["${base-path}/inputs/**", "!$test"]
          deny: [{pkg: github.com/foldhex/foldhex, desc: the generator imports no solver}]
          allow:
            - github.com/foldhex/foldhex/paper
            - github.com/foldhex/foldhex/internal/font
        readable:
          list-mode: lax
          files: ["${base-path}/dense/**", "${base-path}/sparse/**", "${base-path}/hex/**", "${base-path}/paper/**", "**/internal/bounds/**", "!$test"]
          deny: [{pkg: github.com/foldhex/foldhex, desc: the readable packages import nothing from internal/solve}]
          allow:
            - github.com/foldhex/foldhex/paper
            - github.com/foldhex/foldhex/internal/bounds
            - github.com/foldhex/foldhex/internal/font
        solvers:
          list-mode: lax
          files: ["${base-path}/*.go", "**/internal/solve/**", "!$test"]
          deny: [{pkg: github.com/foldhex/foldhex, desc: solvers import only each other and the readable packages}]
          allow:
            - github.com/foldhex/foldhex/dense
            - github.com/foldhex/foldhex/sparse
            - github.com/foldhex/foldhex/hex
            - github.com/foldhex/foldhex/paper
            - github.com/foldhex/foldhex/internal/bounds
            - github.com/foldhex/foldhex/internal/font
            - github.com/foldhex/foldhex/internal/solve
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
