name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container:
      image: gcc:16
      options: --init # reaps the processes that tests leave without a parent
    steps:
      - uses: actions/checkout@v7
      - uses: lukka/get-cmake@latest
        with: {cmakeVersion: "~4.4.0"}
      - run: .ci/run
      - if: always()
        uses: actions/upload-artifact@v7
        with: {name: gates, path: build/gates}

  speed:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    container: gcc:16
    steps:
      - uses: lukka/get-cmake@latest
        with: {cmakeVersion: "~4.4.0"}
      - uses: actions/checkout@v7
        with: {path: new}
      - uses: actions/checkout@v7
        with: {path: old, ref: "${{ github.base_ref }}"}
      # The base branch's `auto`, as a plugin that keeps its own library to itself.
      - run: |
          old/scripts/bench --version
          cc -O2 -shared -fPIC -Iold/solvers new/baselines/own_auto.c old/build/solvers/liblift.a -Wl,-Bsymbolic -o old.so
      - run: >
          new/scripts/bench --plugin old.so --solver auto --baseline old --threshold 20 --format markdown
          >> "$GITHUB_STEP_SUMMARY"
