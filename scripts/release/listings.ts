/** The files that describe whichever others a folder of releases has. */
import { hash } from "node:crypto";
import { join } from "node:path";
import { VERSION } from "../../lib/base/version.ts";
import { SUMMARY } from "./app.ts";

export const NOTICES = "THIRD_PARTY_NOTICES.txt";

/** `repository` is `owner/name` on GitHub, where the files are to be published. */
export function writeListings(folder: string, repository: string): void {
  const names = Array.from(Deno.readDirSync(folder), ({ name }) => name)
    .filter((name) => name.startsWith("fileclerk-") || name === NOTICES).sort();
  const sums = names.map((name) => ({
    name,
    sum: hash("sha256", Deno.readFileSync(join(folder, name))),
  }));
  Deno.writeTextFileSync(
    join(folder, "SHA256SUMS"),
    sums.map(({ name, sum }) => `${sum}  ${name}\n`).join(""),
  );

  // The npm package is not listed while its name there is not the project's.
  const bundles = sums.filter(({ name }) => name.endsWith(".mcpb"));
  if (bundles.length === 0) return;
  const url = `https://github.com/${repository}`;
  const server = {
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
    name: `io.github.${repository.split("/")[0]}/fileclerk`,
    title: "FileClerk",
    description: SUMMARY,
    version: VERSION,
    repository: { url, source: "github" },
    packages: bundles.map(({ name, sum }) => ({
      registryType: "mcpb",
      identifier: `${url}/releases/download/v${VERSION}/${name}`,
      fileSha256: sum,
      transport: { type: "stdio" },
    })),
  };
  Deno.writeTextFileSync(join(folder, "server.json"), `${JSON.stringify(server, null, 2)}\n`);
}
