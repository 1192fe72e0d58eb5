name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

env:
  GH_TOKEN: ${{ github.token }}
  GH_REPO: ${{ github.repository }}

defaults:
  run:
    shell: bash

# Each file is added to the release when its own tests pass on its own system.
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Check that the tag is the version
        run: test "v$(jq -r .version deno.json)" = "$GITHUB_REF_NAME"
      - run: deno task check && deno task generate --check
      - name: Build whichever files can be built
        run: deno task release
        continue-on-error: true
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/fileclerk-*
          if-no-files-found: error
      - run: gh release create "$GITHUB_REF_NAME" dist/THIRD_PARTY_NOTICES.txt --generate-notes --verify-tag

  publish:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, file: fileclerk-windows-x64.mcpb, kind: package }
          - { os: macos-latest, file: fileclerk-macos-arm64.mcpb, kind: package }
          - { os: macos-15-intel, file: fileclerk-macos-x64.mcpb, kind: package }
          - { os: ubuntu-latest, file: fileclerk-linux-x64.mcpb, kind: package }
          - { os: ubuntu-latest, file: fileclerk-*.tgz, kind: package }
          - { os: ubuntu-latest, file: fileclerk-portable.zip, kind: package }
          - { os: windows-latest, file: fileclerk-windows-x64.exe, kind: executable }
          - { os: macos-latest, file: fileclerk-macos-arm64, kind: executable }
          - { os: macos-15-intel, file: fileclerk-macos-x64, kind: executable }
          - { os: ubuntu-latest, file: fileclerk-linux-x64, kind: executable }
          - { os: ubuntu-24.04-arm, file: fileclerk-linux-arm64, kind: executable }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: dist
      - id: find
        env:
          PATTERN: ${{ matrix.file }}
        run: |
          file=$(find dist -name "$PATTERN")
          chmod +x "$file"
          echo "path=$GITHUB_WORKSPACE/$file" >>"$GITHUB_OUTPUT"
      - if: matrix.kind == 'package'
        run: npm install --global @anthropic-ai/mcpb@2 && deno task test:packages && deno task test
        env:
          FILECLERK_PACKAGE: ${{ steps.find.outputs.path }}
      - if: matrix.kind == 'executable'
        run: deno task test:executable && deno task test
        env:
          FILECLERK_COMMAND: ${{ steps.find.outputs.path }}
      - run: gh release upload "$GITHUB_REF_NAME" "$FILE"
        env:
          FILE: ${{ steps.find.outputs.path }}

  listings:
    needs: [build, publish]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: List the files that were published
        run: |
          gh release download "$GITHUB_REF_NAME" --dir dist
          deno task release listings
          find dist \( -name SHA256SUMS -o -name server.json \) -exec gh release upload --clobber "$GITHUB_REF_NAME" {} +
