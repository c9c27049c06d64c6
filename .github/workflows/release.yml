name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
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
      - name: The tag must name the POM's version, which must be no snapshot
        run: |
          version=$(mvn --batch-mode --quiet --non-recursive help:evaluate -Dexpression=project.version -Doutput=version.txt >&2 && cat version.txt)
          if [[ "$GITHUB_REF_NAME" != "v$version" || "$version" == *-SNAPSHOT ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the POM's version is $version"
            exit 1
          fi
      - run: CALENDAR_JAVA_HOME="$JAVA_HOME_25_X64" bash .ci/run

  publish:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
      packages: write
    env:
      GITHUB_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # It also gives Maven the token, for the server "github".
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - run: mvn --batch-mode deploy -Drelease -Dquick "-DaltDeploymentRepository=github::https://maven.pkg.github.com/$GITHUB_REPOSITORY"
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md gds-spring-*/target/*.jar
