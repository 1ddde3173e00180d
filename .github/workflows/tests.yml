name: tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  tests:
    name: ${{ matrix.os }}, ${{ matrix.versions.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        versions:
          - name: lowest
            python: "3.11"
            pins: pygame-ce==2.5.6 numpy==2.0 pillow==11.3
          - name: newest
            python: "3.x"
            pins: ""
    env:
      BIN: ${{ matrix.os == 'windows-latest' && '.venv/Scripts' || '.venv/bin' }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.versions.python }}
      # The README's test command, a step at a time.
      - run: python -m venv .venv
      - run: |
          "$BIN/pip" install -e ".[dev]" ${{ matrix.versions.pins }}
      - run: |
          "$BIN/pytest"
