name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      accept:
        description: Make this night the baseline, though something got worse
        type: boolean
        default: false

permissions:
  contents: read

# Two nights at once would each save a history without the other.
concurrency: nightly

jobs:
  nightly:
    runs-on: ubuntu-latest
    container: gcc:16
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7

      - name: Build
        run: |
          ./dev setup -Dtests=disabled
          ./dev build

      # A cache cannot be changed, so each night saves a new one and restores the latest.
      - uses: actions/cache/restore@v6
        with:
          path: rayulp-history
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-

      - name: Run and check
        id: night
        env:
          ACCEPT: ${{ inputs.accept && 'yes' || '' }}
        run: |
          status=0
          build/rayulp nightly --history rayulp-history ${ACCEPT:+--accept} || status=$?
          echo "status=$status" >>"$GITHUB_OUTPUT"
          # Status 1 is a regression: the night is kept and reported, and the last step fails.
          test "$status" -le 1

      - name: Keep the last 365 nights
        run: printf '%s\n' rayulp-history/2* | sort -V | head -n -365 | xargs -r rm -r

      - uses: actions/cache/save@v6
        with:
          path: rayulp-history
          key: history-${{ github.run_id }}-${{ github.run_attempt }}

      - uses: actions/upload-artifact@v7
        with:
          name: report
          path: rayulp-history/report.html

      - name: Verdict
        env:
          STATUS: ${{ steps.night.outputs.status }}
        run: |
          build/rayulp report rayulp-history --format markdown >>"$GITHUB_STEP_SUMMARY"
          exit "$STATUS"
