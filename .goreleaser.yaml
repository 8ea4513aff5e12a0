version: 2
project_name: fram

builds:
  - &build
    id: fram
    binary: fram
    main: ./cmd/fram
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/framchess/fram/internal/cli.version={{ .Version }}"]
    # Go needs cgo for Android on amd64.
    targets:
      [linux_amd64, linux_arm64, linux_386, linux_arm_7, windows_amd64, windows_arm64, darwin_amd64, darwin_arm64, android_arm64]
  - <<: *build
    id: fram-magic
    binary: fram-magic
    main: ./cmd/fram-magic
    targets: &desktops [linux_amd64, linux_arm64, windows_amd64, darwin_arm64]
  - <<: *build
    id: fram-train
    binary: fram-train
    main: ./cmd/fram-train
    targets: *desktops

archives:
  - formats: [tar.gz]
    allow_different_binary_count: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, docs/*, {src: internal/front/web/static/NOTICES.txt, strip_parent: true}]

nfpms:
  - formats: [deb]
    maintainer: The Fram authors
    homepage: https://github.com/framchess/fram
    description: Chess engine for UCI and XBoard, with game review and a board in the browser
    license: MIT
    section: games
    bindir: /usr/games
    contents:
      - {src: LICENSE, dst: /usr/share/doc/fram/copyright}
      - {src: internal/front/web/static/NOTICES.txt, dst: /usr/share/doc/fram/NOTICES.txt}
      - {src: docs/*, dst: /usr/share/doc/fram/}

changelog:
  disable: true

# Named here so that a checkout without a remote builds too.
release:
  github: {owner: framchess, name: fram}
