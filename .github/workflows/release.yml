# A tag such as v0.1.0 drafts a release. Run by hand on a branch, this only builds and tries the archives.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        # The parser is C, so each system builds its own.
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    env:
      CGO_ENABLED: "1"
      MACOSX_DEPLOYMENT_TARGET: "12.0"
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the version comes from the tags
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          check-latest: true
      - name: Test what differs between systems
        run: go test ./watch ./lock ./internal/edit ./internal/process ./internal/scratch
      - run: go run ./internal/release
      - name: Run the demo from the archive
        run: |
          cd "$RUNNER_TEMP"
          if [ "$RUNNER_OS" = Windows ]; then
            7z x "$GITHUB_WORKSPACE"/dist/*.zip
          else
            tar -xzf "$GITHUB_WORKSPACE"/dist/*.tar.gz
          fi
          cd s2c_*/
          ./s2c --version
          S2C_BROWSER=off ./s2c demo
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: dist/

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cat ./*.sha256 >SHA256SUMS
          sha256sum --check SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." ./*.tar.gz ./*.zip SHA256SUMS
