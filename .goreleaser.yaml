version: 2
project_name: skillbench

before:
  hooks:
    - scripts/package-extras

builds:
  - main: ./cmd/skillbench
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - CHANGELOG.md
      - docs/*
      - { src: extras/completions/*, dst: completions }
      - { src: extras/man/*, dst: man }

nfpms:
  - formats: [deb]
    maintainer: The skillbench authors
    section: devel
    description: |-
      Make a repository ready for coding agents, and keep it so
      A terminal workbench and checker for the AGENTS.md command table,
      SKILL.md files and Markdown prompt macros.
    suggests: [git]
    contents:
      - { src: extras/completions/skillbench.bash, dst: /usr/share/bash-completion/completions/skillbench }
      - { src: extras/completions/skillbench.zsh, dst: /usr/share/zsh/vendor-completions/_skillbench }
      - { src: extras/completions/skillbench.fish, dst: /usr/share/fish/vendor_completions.d/skillbench.fish }
      - { src: extras/man/*, dst: /usr/share/man/man1/ }
      - { src: docs/*, dst: /usr/share/doc/skillbench/ }

checksum:
  name_template: checksums.txt

changelog:
  disable: true

# There is no download site: a release ends in dist/.
release:
  disable: true
