# The commands install what they need, so this file only provides micromamba and a compiler cache.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: ${{ matrix.command }}
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: ci, command: .ci/run }
          - { name: all, command: ./run test --all }
    env:
      CCACHE_DIR: /home/runner/ccache
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: ${{ env.CCACHE_DIR }}
          key: ccache-${{ matrix.name }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.name }}-
      - name: Provide micromamba, which installs Emscripten
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ${{ matrix.command }}
