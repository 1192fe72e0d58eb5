import { join } from "node:path";
import { ifPossible } from "../base/errors.ts";
import { environment, homeFolder } from "../base/permissions.ts";
import { decode } from "../text/decode.ts";

/** Each folder's key in `user-dirs.dirs`, then its names in English, Spanish and Portuguese. */
const KINDS = [
  ["DOWNLOAD", "Downloads", "Descargas", "Transferências"],
  ["DOCUMENTS", "Documents", "Documentos"],
  [
    "DESKTOP",
    "Desktop",
    "Escritorio",
    "Área de Trabalho",
    "Área de trabalho",
    "Ambiente de Trabalho",
  ],
];

/** The user's Downloads, Documents and Desktop, whatever they are called and wherever they are. */
export function usualFolders(home: string | undefined = homeFolder()): string[] {
  if (!home) return [];
  const configured = configuredFolders(home);
  const candidates = KINDS.flatMap(([key, ...names]) => {
    const named = names.flatMap((name) => [join(home, name), join(home, "OneDrive", name)]);
    const chosen = configured.get(key!);
    return chosen ? [chosen, ...named] : named;
  });
  // A desktop that has been turned off is set to the home folder, which is too much to offer.
  const seen = new Set([realFolder(home)]);
  const folders: string[] = [];
  for (const path of candidates) {
    const real = realFolder(path);
    if (real === undefined || seen.has(real)) continue;
    seen.add(real);
    folders.push(path);
  }
  return folders;
}

/** The folders that a Linux desktop has set, by key. */
function configuredFolders(home: string): Map<string, string> {
  const settings = environment("XDG_CONFIG_HOME") ?? join(home, ".config");
  const text = ifPossible(() => decode(Deno.readFileSync(join(settings, "user-dirs.dirs")))) ?? "";
  const lines = text.matchAll(/^XDG_(\w+)_DIR="(.+)"/gm);
  return new Map(lines.map(([, key, path]) => [key!, path!.replace("$HOME", () => home)]));
}

function realFolder(path: string): string | undefined {
  return ifPossible(() => Deno.statSync(path).isDirectory ? Deno.realPathSync(path) : undefined);
}
