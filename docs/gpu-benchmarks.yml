name: GPU benchmarks
on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      accept:
        description: Skip the gate, and make this result the baseline
        type: boolean

permissions:
  contents: write

jobs:
  bench:
    # Code from forks should not run on your own machines.
    if: github.event_name != 'pull_request' || github.event.pull_request.head.repo.full_name == github.repository
    strategy:
      fail-fast: false
      max-parallel: 1  # each job pushes to gh-pages
      matrix:
        gpu: [h100, rx7900, arc-a770]
    runs-on: [self-hosted, "${{ matrix.gpu }}"]
    env:
      DEVICE: discrete
      NOTES: refs/notes/gpubench/${{ matrix.gpu }}
      ACCEPT: ${{ inputs.accept == true }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # baselines are notes on earlier commits
          clean: false    # the next step cleans, and spares an interrupted result

      - name: Run
        id: run
        run: |
          unfinished=unfinished-$GITHUB_RUN_ID.json
          git clean -ffdxq --exclude="/$unfinished"
          status=0
          gpubench run bench/gpu.json --device "$DEVICE" -o "$unfinished" --resume || status=$?
          # A job that is run again resumes after a signal, and otherwise measures afresh.
          if [ "$status" -lt 128 ] && [ -e "$unfinished" ]; then mv "$unfinished" new.json; fi
          exit "$status"

      - name: Gate
        if: env.ACCEPT != 'true'
        run: |
          git fetch --quiet --prune origin "+$NOTES/*:$NOTES/*"
          for kind in accepted passed; do
            git notes --ref "$NOTES/$kind" list | cut -d ' ' -f 2 > noted.txt
            # Only earlier commits, so that a job that is run again never meets its own result.
            if ! commit=$(git rev-list --first-parent --skip=1 HEAD | grep -m 1 -F -f noted.txt); then
              echo "::error::No baseline in $NOTES/$kind. Run this workflow on main with 'accept'."
              exit 1
            fi
            git notes --ref "$NOTES/$kind" show "$commit" > "$kind.json"
          done
          gpubench compare accepted.json passed.json new.json --gate --format markdown >> "$GITHUB_STEP_SUMMARY"

      - name: Store the baseline
        if: github.ref == 'refs/heads/main'
        run: |
          git fetch --quiet --prune origin "+$NOTES/*:$NOTES/*"
          store() {
            git -c user.name=gpubench -c user.email= notes --ref "$NOTES/$1" add --force --file new.json
          }
          store passed
          if [ "$ACCEPT" = true ]; then store accepted; fi
          git push --quiet --atomic origin "$NOTES/*"

      - name: Summarise
        if: ${{ !cancelled() && hashFiles('new.json') != '' }}
        run: |
          gpubench export new.json --format markdown >> "$GITHUB_STEP_SUMMARY"
          gpubench report new.json -o report.html
          gpubench export new.json --format github-action -o dashboard.json

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: gpubench-${{ matrix.gpu }}
          path: |
            new.json
            report.html

      - name: Publish
        if: ${{ !cancelled() && github.ref == 'refs/heads/main' && steps.run.outcome == 'success' }}
        uses: benchmark-action/github-action-benchmark@v1
        with:
          name: ${{ matrix.gpu }}
          tool: customSmallerIsBetter
          output-file-path: dashboard.json
          github-token: ${{ secrets.GITHUB_TOKEN }}
          auto-push: true
