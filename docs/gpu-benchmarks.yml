name: GPU benchmarks
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: write

jobs:
  bench:
    # Code from forks should not run on your own machines.
    if: github.event_name == 'push' || github.event.pull_request.head.repo.full_name == github.repository
    strategy:
      fail-fast: false
      max-parallel: 1  # each job pushes to gh-pages
      matrix:
        gpu: [h100, rx7900, arc-a770]
    runs-on: [self-hosted, "${{ matrix.gpu }}"]
    steps:
      - uses: actions/checkout@v4

      - name: Run
        id: run
        run: gpubench run bench/gpu.json --device discrete -o new.json --resume

      - name: Fetch the baseline
        uses: actions/cache/restore@v4
        with:
          path: base.json
          key: gpubench/${{ matrix.gpu }}/${{ github.run_id }}
          restore-keys: gpubench/${{ matrix.gpu }}/

      - name: Gate
        if: hashFiles('base.json') != ''
        run: gpubench compare base.json new.json --gate --format markdown >> "$GITHUB_STEP_SUMMARY"

      - name: Summarise
        if: ${{ !cancelled() && hashFiles('new.json') != '' }}
        run: |
          gpubench export new.json --format markdown >> "$GITHUB_STEP_SUMMARY"
          gpubench report new.json -o report.html
          gpubench export new.json --format github-action -o dashboard.json
          cp new.json base.json

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: gpubench-${{ matrix.gpu }}
          path: |
            new.json
            report.html

      - name: Store the baseline
        id: store
        if: ${{ !cancelled() && github.event_name == 'push' && steps.run.outcome == 'success' }}
        uses: actions/cache/save@v4
        with:
          path: base.json
          key: gpubench/${{ matrix.gpu }}/${{ github.run_id }}

      - name: Publish
        if: ${{ !cancelled() && steps.store.outcome == 'success' }}
        uses: benchmark-action/github-action-benchmark@v1
        with:
          name: ${{ matrix.gpu }}
          tool: customSmallerIsBetter
          output-file-path: dashboard.json
          github-token: ${{ secrets.GITHUB_TOKEN }}
          auto-push: true
