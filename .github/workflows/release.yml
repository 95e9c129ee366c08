# Builds and tests a wheel for each system. A version's tag also makes a draft release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    env:
      OTHERWORDS_SETUP: conda
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./run test cpp
      - run: ./run test wheel release
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}
          path: dist/*.whl

  oldest-linux:
    needs: wheel
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: almalinux:8
    steps:
      - run: dnf install --assumeyes git python3.11 python3.11-pip
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: wheel-${{ matrix.runner }}
          path: dist
      - run: python3.11 tests/check_wheel.py dist/*.whl

  draft:
    if: github.ref_type == 'tag'
    needs: oldest-linux
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*.whl
        env:
          GH_TOKEN: ${{ github.token }}
