name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task test

  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task check
      - run: deno task generate --check
      - run: deno task test:executable
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm install --global @modelcontextprotocol/inspector@2.19.0 @anthropic-ai/mcpb@2
      - run: sudo apt-get update && sudo apt-get install --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32
      - run: deno task test:packages
      - run: deno task test:browser
        env:
          INSPECTOR: mcp-inspector
          CHROMIUM: /usr/bin/google-chrome
