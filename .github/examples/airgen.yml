# Guards a repository's tool definitions. Copy it to .github/workflows/ and edit env.
name: airgen

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  SCHEMAS: schemas # the definitions
  OUT: tools # the generated package
  # Copy the flags of your go:generate line into these three, so that every check reads the tools as generate does.
  READ_FLAGS: "" # -spec, -formats, -draft and -map
  MAX_BYTES: "1048576" # -max-bytes
  GENERATE_FLAGS: -tests # all the others, such as -pkg, -adapters and -runtime
  FAIL_ON: "" # further reasons for diff to fail: breaking, text
  ACCEPTED: airgen-accepted.txt # ids of the changes that review has agreed to
  GOPRIVATE: github.com/airgen/airgen

defaults:
  run:
    shell: bash # with pipefail

jobs:
  airgen:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # a pull request is checked out merged, so HEAD^1 is its base
          persist-credentials: false

      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod

      - name: Fetch airgen
        id: airgen
        env:
          AIRGEN_GIT_URL: ${{ secrets.AIRGEN_GIT_URL || vars.AIRGEN_GIT_URL }}
        run: |
          if [ -n "$AIRGEN_GIT_URL" ]; then
            export GIT_CONFIG_COUNT=1
            export GIT_CONFIG_KEY_0="url.$AIRGEN_GIT_URL.insteadOf"
            export GIT_CONFIG_VALUE_0=https://github.com/airgen/airgen
          fi
          go tool airgen version

      # Each check runs even when an earlier one has failed.
      - name: Check that the generated code is current
        if: ${{ !cancelled() && steps.airgen.outcome == 'success' }}
        # This fails when the flags in env make other code than your go:generate line does.
        run: |
          read -ra flags <<<"$READ_FLAGS $GENERATE_FLAGS"
          go tool airgen generate -check -max-bytes "$MAX_BYTES" "${flags[@]}" -out "$OUT" "$SCHEMAS"

      - name: Lint the definitions
        if: ${{ !cancelled() && steps.airgen.outcome == 'success' }}
        run: |
          read -ra flags <<<"$READ_FLAGS"
          go tool airgen lint "${flags[@]}" -format github "$SCHEMAS"

      - name: Report what a model may newly do
        if: ${{ !cancelled() && steps.airgen.outcome == 'success' && github.event_name == 'pull_request' }}
        run: |
          read -ra flags <<<"$READ_FLAGS"
          flags+=(-base 'HEAD^1' -max-bytes "$MAX_BYTES" -fail-on "$FAIL_ON")
          if [ -f "$ACCEPTED" ]; then
            flags+=(-accept "$ACCEPTED")
          fi
          # Status 1 means findings, which the second command annotates and fails on.
          go tool airgen diff "${flags[@]}" -format markdown "$SCHEMAS" >>"$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
          go tool airgen diff "${flags[@]}" -format github "$SCHEMAS"

      - name: Run the generated tests
        if: ${{ !cancelled() && steps.airgen.outcome == 'success' }}
        run: |
          go test "./$OUT/..."
          go test "./$OUT" -run '^$' -fuzz FuzzAirgenDecode -fuzztime 20s

      - name: Run the generated benchmarks
        if: ${{ !cancelled() && steps.airgen.outcome == 'success' }}
        run: |
          printf '### Decoding one call\n\n' >>"$GITHUB_STEP_SUMMARY"
          # Indented, the output is a code block that no tool's name can end.
          go test "./$OUT" -run '^$' -bench AirgenDecode -benchmem -benchtime 100ms |
            sed 's/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"
