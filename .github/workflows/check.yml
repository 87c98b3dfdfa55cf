name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python check.py
      - if: runner.os == 'Linux'
        run: .venv/bin/python -m scripts.check_installs

  lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m scripts.check_lowest

  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      MLPLAB_TOKEN: for-this-check
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install httpx
      - run: docker compose -f docker-compose.yml -f docker-compose.gpu.yml --profile cluster config
      - run: docker compose up --build --wait
      - name: Train a run through the published port
        run: python -m scripts.check_server "http://127.0.0.1:8000/?token=$MLPLAB_TOKEN"
      - if: always()
        run: docker compose logs
