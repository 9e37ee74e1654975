version: "2"

run:
  tests: true
  timeout: 10m

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print.*|print|println)$
          msg: packages print nothing, and commands print through app
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,*testing.B,testing.TB"}]
        - name: dot-imports
        - name: error-return
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: receiver-naming
        - name: unreachable-code
    depguard:
      rules:
        # Imports run one way: rules, eval, selfplay, tuning, analysis, configs, cmd.
        rules:
          list-mode: strict
          files: ["${base-path}/rules/**", "!$test"]
          allow: [$gostd, golang.org/x/sys/cpu, github.com/onekingshogi/oneking/internal/input, github.com/onekingshogi/oneking/rules]
        plumbing:
          files: ["${base-path}/internal/**", "!$test"]
          deny: [{pkg: github.com/onekingshogi/oneking/rules, desc: plumbing knows nothing of the game}]
        below-eval:
          files: ["${base-path}/rules/**"]
          deny: [{pkg: github.com/onekingshogi/oneking/eval, desc: imports run one way}]
        below-selfplay:
          files: ["${base-path}/{rules,eval}/**"]
          deny: [{pkg: github.com/onekingshogi/oneking/selfplay, desc: imports run one way}]
        below-tuning:
          files: ["${base-path}/{rules,eval,selfplay}/**"]
          deny: [{pkg: github.com/onekingshogi/oneking/tuning, desc: imports run one way}]
        below-analysis:
          files: ["${base-path}/{rules,eval,selfplay,tuning}/**"]
          deny: [{pkg: github.com/onekingshogi/oneking/analysis, desc: imports run one way}]
        below-configs:
          files: ["${base-path}/{rules,eval,selfplay,tuning,analysis}/**"]
          deny: [{pkg: github.com/onekingshogi/oneking/configs, desc: imports run one way}]
        # Each large dependency is kept to its own folders.
        arrow:
          files: [$all, "!${base-path}/selfplay/{dataset,theory}/**", "!${base-path}/internal/arrowio/**"]
          deny: [{pkg: github.com/apache/arrow, desc: "only internal/arrowio and selfplay/{dataset,theory} import arrow"}]
        nats:
          files: [$all, "!${base-path}/selfplay/cluster/**"]
          deny: [{pkg: github.com/nats-io, desc: only selfplay/cluster imports nats}]
        viper:
          files: [$all, "!${base-path}/configs/**"]
          deny: [{pkg: github.com/spf13/viper, desc: only configs imports viper}]
  exclusions:
    rules:
      - path: _test\.go
        linters: [forbidigo]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
