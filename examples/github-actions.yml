# Copy to .github/workflows/. It expects truerows as a submodule, and your cases in sql-cases/.
name: SQL conformance
on: [push, pull_request]
jobs:
  gate:
    runs-on: ubuntu-latest
    container: gcc:16
    services:
      database:
        image: postgres:17
        env:
          POSTGRES_HOST_AUTH_METHOD: trust
          POSTGRES_INITDB_ARGS: --locale=C --encoding=UTF8
    steps:
      - run: >-
          curl -fsSL https://github.com/Kitware/CMake/releases/download/v4.4.4/cmake-4.4.4-linux-x86_64.tar.gz
          | tar -xz --strip-components=1 -C /usr/local
      - uses: actions/checkout@v4
        with:
          submodules: true
      - run: >-
          truerows/dev run truerows/cases sql-cases -e postgresql://postgres@database/postgres
          --markdown "$GITHUB_STEP_SUMMARY" --html report.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report.html
