# One run split over a GitHub Actions matrix. It expects rayulp as a submodule, in rayulp/.
name: accuracy

on: workflow_dispatch

jobs:
  shard:
    runs-on: ubuntu-latest
    container: gcc:16
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
      - run: rayulp/dev build && echo "$PWD/rayulp/build" >>"$GITHUB_PATH"
      - run: rayulp run --kernel all --rays 1e10 --shard ${{ matrix.shard }}/4 --out shard
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard
          overwrite: true

  merge:
    needs: shard
    runs-on: ubuntu-latest
    container: gcc:16
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
      - run: rayulp/dev build && echo "$PWD/rayulp/build" >>"$GITHUB_PATH"
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - run: |
          rayulp merge shards/* --out whole
          rayulp report whole --format markdown >>"$GITHUB_STEP_SUMMARY"
          rayulp check whole --against budget.csv
