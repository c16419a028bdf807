name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: rust:1.95-bookworm
      # The tests act as other users and make namespaces; an init reaps the runtimes that they leave.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup component add clippy rustfmt
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 nodejs npm python3-pip python3-venv
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: bash .ci/run

  docker:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: docker build -t php-scheduler .
      - name: A timer fires
        run: |
          docker run --rm --user www-data php-scheduler timeout 60 php -r '
            schedule_in(0, new Scheduler\Command(["touch", "/tmp/fired"]));
            while (!file_exists("/tmp/fired")) {
                usleep(10000);
            }'
