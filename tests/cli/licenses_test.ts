import { equal, match, ok, throws } from "node:assert/strict";
import { thirdPartyNotices } from "../../scripts/licenses/mod.ts";
import { Home } from "../support/harness.ts";

/** The notices for one made-up package. */
function noticesFor(manifest, files = {}) {
  const json = JSON.stringify({ name: "made-up", version: "1.0.0", ...manifest });
  using home = new Home({ "package.json": json, ...files });
  return thirdPartyNotices([home.root]);
}

Deno.test("fileclerk licenses names packages, what is compiled into them, and the runtime", async () => {
  using home = new Home();
  const { code, out } = await home.run(["licenses"]);
  equal(code, 0);
  const expected = [
    "MIT License",
    "exifreader 4",
    "d3-hierarchy 3",
    "@modelcontextprotocol/server 2",
  ];
  expected.push(
    "- FreeType (FTL)",
    "- OpenJPEG (OpenJPEG)",
    "- lopdf (MIT)",
    "- Deno (MIT)",
    "- tokio (MIT)",
  );
  expected.push('The licence "V8"', 'The licence "Zlib"');
  for (const text of expected) ok(out.includes(text), text);
  for (const unbundled of ["playwright-core", "fast-check", "express 5"]) {
    ok(!out.includes(unbundled));
  }
});

Deno.test("an ordinary package needs no entry of its own", () => {
  match(noticesFor({ license: "Odd" }, { "LICENSE.md": "Own terms" }), /\(Odd\)\n\nOwn terms/);
  match(noticesFor({ license: "(0BSD OR MIT-0)", author: "Ana" }), /: Ana[^]*The licence "MIT-0"/);
});

Deno.test("a package, a binary or a crate with no known licence fails the notices", () => {
  throws(() => noticesFor({}), /made-up.*no text/);
  throws(() => noticesFor({ license: "MIT AND Odd" }), /Odd.*no text/);
  for (const binary of ["dist/a.wasm", "spa.traineddata.gz"]) {
    throws(() => noticesFor({ license: "MIT" }, { [binary]: "" }), /contents\.ts/);
  }
  const files = { "a.wasm": "/index.crates.io-1949cf8c/new-crate-1.2.3/src/lib.rs" };
  throws(
    () => noticesFor({ name: "@embedpdf/pdfium", license: "MIT" }, files),
    /new-crate.*crates\.tsv/,
  );
});
