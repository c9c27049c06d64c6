name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          # FirstReleaseTest builds the commit of the first release.
          fetch-depth: 0
      # The last version is the default; the other runs the Calendar server.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            25
            17
          cache: maven
      - run: CALENDAR_JAVA_HOME="$JAVA_HOME_25_X64" bash .ci/nightly
