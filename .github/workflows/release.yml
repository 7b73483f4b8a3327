# A tag such as v0.2.0 becomes a draft release, once the goldens have passed on every platform.
name: release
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
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-gnu }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: 1.94.0
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install --yes musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >>"$GITHUB_ENV"
      - name: Build, check the goldens and package
        run: scripts/package "$TARGET"
      - if: runner.os == 'Linux'
        run: scripts/check-packages
      - name: The npm packages install, and pass the goldens
        run: |
          mkdir target/npm && cd target/npm && echo '{}' >package.json
          npm install --offline --save-optional ../../dist/*.tgz
          npx --offline botctl check ../../golden/suite.toml
      # Every job packs the same launcher, and one copy is enough.
      - if: matrix.target != 'x86_64-unknown-linux-musl'
        run: rm dist/botctl-[0-9]*.tgz*
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/
  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: The tag is the packages' version
        run: test -f "botctl-${GITHUB_REF_NAME#v}.tgz" && sha256sum --check ./*.sha256
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --notes "See CHANGELOG.md." ./botctl-*
        env:
          GH_TOKEN: ${{ github.token }}
