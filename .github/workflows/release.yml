name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Check that the tag is the version
        run: test "v$(jq -r .version deno.json)" = "$GITHUB_REF_NAME"
      - run: deno task generate --check
      - run: deno task release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: |
            dist/fileclerk-*
            dist/SHA256SUMS
            dist/THIRD_PARTY_NOTICES.txt

  native:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, file: fileclerk-linux-x64 }
          - { os: ubuntu-24.04-arm, file: fileclerk-linux-arm64 }
          - { os: macos-15-intel, file: fileclerk-macos-x64 }
          - { os: macos-latest, file: fileclerk-macos-arm64 }
          - { os: windows-latest, file: fileclerk-windows-x64.exe }
    runs-on: ${{ matrix.os }}
    env:
      FILECLERK_COMMAND: ${{ github.workspace }}/dist/${{ matrix.file }}
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: dist
      - if: runner.os != 'Windows'
        run: chmod +x "$FILECLERK_COMMAND"
      - name: Read a PDF and a Word file, search, organise and undo with the executable
        run: deno task test:executable
      - run: deno task test

  publish:
    needs: [test, native]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --generate-notes --verify-tag
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
