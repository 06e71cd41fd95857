name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # One abi3 wheel for each system serves every Python from 3.10 on.
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: 1.95.0
          manylinux: auto
          args: --release --locked --out dist --manifest-path crates/python/Cargo.toml
      - name: Install the wheel, and fit a table with it
        shell: bash
        run: |
          pip install dist/*.whl
          python -c "import hotelling_pca; print(hotelling_pca.PCA(1).fit([[0, 0], [3, 4]]).components_)"
          hotelling pca docs/data/boston.csv --scale --ignore X14
      - uses: actions/upload-artifact@v5
        with:
          name: wheel-${{ matrix.os }}
          path: dist

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist --manifest-path crates/python/Cargo.toml
      - uses: actions/upload-artifact@v5
        with:
          name: source
          path: dist
