import { deepEqual } from "node:assert/strict";
import { hashOfBytes } from "../../lib/changes/disk/hash.ts";
import { replace } from "../../lib/changes/disk/replace.ts";
import { Home } from "../support/harness.ts";

Deno.test("a replacement leaves no draft when a rival takes the name for a moment", async () => {
  using home = new Home({ "w.txt": "old", "incoming": "new" });
  const path = home.at("w.txt");
  const { readFileSync } = Deno;
  // The losing server takes the file off its name, sees that it has changed, and puts it back.
  Deno.readFileSync = (read) => {
    if (read !== path) return readFileSync(read);
    Deno.renameSync(path, home.at("taken"));
    try {
      return readFileSync(path);
    } finally {
      Deno.renameSync(home.at("taken"), path);
    }
  };
  try {
    await replace({
      path,
      expected: { hash: hashOfBytes(new TextEncoder().encode("old")), links: 1 },
      incoming: home.at("incoming"),
      isOriginal: false,
      keepAs: home.at("kept"),
      draft: home.at("draft"),
      aside: home.at("aside"),
    }, { checkpoint() {} });
  } finally {
    Deno.readFileSync = readFileSync;
  }
  deepEqual(home.files().map((name) => [name, home.text(name)]), [
    ["kept", "old"],
    ["w.txt", "new"],
  ]);
});
