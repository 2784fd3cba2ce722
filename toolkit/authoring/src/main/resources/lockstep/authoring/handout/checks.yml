# Runs the checks on each push and shows the results in the job summary. It fails until all checks pass.
name: checks

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      # The cache is saved before the checks, because setup-java saves none in a job that fails.
      - uses: actions/cache/restore@v5
        id: maven-cache
        with:
          path: ~/.m2/repository
          key: maven-${{ hashFiles('pom.xml', 'toolkit/**/pom.xml') }}
          restore-keys: maven-
      - name: Build the toolkit
        run: sh lockstep --version
      - uses: actions/cache/save@v5
        if: steps.maven-cache.outputs.cache-hit != 'true'
        with:
          path: ~/.m2/repository
          key: ${{ steps.maven-cache.outputs.cache-primary-key }}
      - name: Run the checks
        shell: bash
        run: |
          echo '````text' >> "$GITHUB_STEP_SUMMARY"
          sh lockstep check | tee -a "$GITHUB_STEP_SUMMARY"
