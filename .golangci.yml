version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      rules:
        core:
          files: ["**/core/**"]
          deny:
            - pkg: charm.land
              desc: core imports no terminal library
            - pkg: github.com/charmbracelet
              desc: core imports no terminal library
            - pkg: skillbench/tui
              desc: core does not know its views
            - pkg: skillbench/themes
              desc: core does not know its views
        everywhere:
          deny:
            - pkg: charm.land/lipgloss/v2/compat
              desc: it queries the terminal at import, and waits where there is no answer
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
run:
  allow-serial-runners: true
  build-tags: [manual]
