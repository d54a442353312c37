# Builds a wheel and a binary for each system, and a source archive, for a tag such as v0.2.0.
#
# What has been run: the `maturin build`, `maturin sdist` and `cargo build` commands, by hand, on
# Linux x86-64. The workflow itself has not been run, and nothing has been built for Linux on Arm,
# macOS or Windows.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, name: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, name: linux-aarch64 }
          - { runner: macos-14, name: macos-arm64 }
          - { runner: macos-15-intel, name: macos-x86_64 }
          - { runner: windows-2022, name: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      # The built-in files are compiled in, and must have the same line ends everywhere.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - name: Build the binary
        run: |
          cargo build --release --locked
          mkdir dist
          program=$(find target/release -maxdepth 1 -name oddsmith -o -name oddsmith.exe)
          tar -czf "dist/oddsmith-${{ matrix.name }}.tar.gz" LICENSE-MIT LICENSE-APACHE \
            -C target/release "$(basename "$program")"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --target-dir target-wheel
          manylinux: "2_28"
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          cd "$RUNNER_TEMP"
          oddsmith simulate choppa -n 1000
          python -c "import oddsmith; print(oddsmith.simulate('charlie', games=100))"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  source:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
