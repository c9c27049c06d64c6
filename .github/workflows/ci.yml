name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      # The last version is the default; the other runs the Calendar server.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            25
            17
          cache: maven
      - run: CALENDAR_JAVA_HOME="$JAVA_HOME_25_X64" bash .ci/run

  container:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      # Without an engine the tests would be skipped, and the job would pass.
      - run: docker info
      - run: mvn --batch-mode --no-transfer-progress --fail-at-end verify -Dquick -Dgds.test.container
