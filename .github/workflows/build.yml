name: build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        java: [21, 25]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: mvn --batch-mode verify -Psolutions
      - run: ./lockstep verify
        shell: bash

  integration:
    # Ubuntu 24.04 packages Chromium only as a snap and restricts the user namespaces that
    # bubblewrap needs. Debian 12 also has the database versions that docs/databases.md names.
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # bubblewrap creates namespaces and mounts /proc. --init reaps terminated workers.
      options: --privileged --init
    timeout-minutes: 60
    env:
      LANG: C.UTF-8
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git procps
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
          cache: maven
      - run: .ci/run
