/** Where to get the source of the packages that hold only compiled code, and how to replace it. */

function describeReplacing(file: string): string {
  return `To use a build of your own, put it in place of ${file}, which is a file beside main.js in the
portable archive, the Claude Desktop bundles and the npm package. If its JavaScript has changed too, or
for an executable, point the package's entry in FileClerk's deno.json at your build, and run
"deno task release".`;
}

export const COMPILED_SOURCES: Record<string, { version: string; text: string }> = {
  "7z-wasm": {
    version: "1.2.0",
    text:
      `This package holds only compiled code, most of it under the LGPL. Its source is 7-Zip 24.09,
https://www.7-zip.org/a/7z2409-src.tar.xz, with the patches and the build scripts of version 1.2.0 of
https://github.com/use-strict/7z-wasm.

${describeReplacing("7zz.wasm")}`,
  },
  "@imagemagick/magick-wasm": {
    version: "0.0.43",
    text: `This package holds only compiled code. Its source is version 0.0.43 of
https://github.com/dlemstra/magick-wasm, and release 2026.824.1923 of
https://github.com/dlemstra/Magick.Native, which builds ImageMagick 7.1.2-30
(https://github.com/ImageMagick/ImageMagick) with the libraries below. These are under the LGPL:

- GLib 2.64.3, https://gitlab.gnome.org/GNOME/glib
- libde265 1.1.1, https://github.com/strukturag/libde265
- libheif 1.23.1, https://github.com/strukturag/libheif
- Liquid Rescale 0.4.2, https://github.com/carlobaldassi/liblqr
- LibRaw 0.22.2, https://github.com/LibRaw/LibRaw

${describeReplacing("magick.wasm")}`,
  },
  "@embedpdf/pdfium": {
    version: "2.15.1",
    text: `This package holds only compiled code. Its source is version 2.15.1 of
https://github.com/embedpdf/embed-pdf-viewer, under packages/pdfium.

${describeReplacing("pdfium.wasm")}`,
  },
};
