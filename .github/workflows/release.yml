name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, artefacts: program c python pecl }
          - { runner: ubuntu-22.04-arm, artefacts: program c python }
          - { runner: macos-latest, artefacts: program c python }
          - { runner: windows-latest, artefacts: program python }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup toolchain install 1.100 --profile minimal && rustup default 1.100
      - run: python -m pip install build
      - run: cargo xtask dist ${{ matrix.artefacts }}
        env:
          PYTHON: python
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.runner }}
          path: target/dist/*

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: built
      # Each platform has built the same source archive, and one copy stays.
      - run: mkdir dist && find built -type f -exec mv {} dist \;
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
