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
  const configured = orEmpty(() =>
    decode(
      Deno.readFileSync(
        join(environment("XDG_CONFIG_HOME") ?? join(home, ".config"), "user-dirs.dirs"),
      ),
    )
  );
  const candidates = KINDS.flatMap(([key, ...names]) => {
    const set = new RegExp(`^XDG_${key}_DIR="(.+)"`, "m").exec(configured)?.[1]?.replace(
      "$HOME",
      () => home,
    );
    return [
      ...set ? [set] : [],
      ...names.flatMap((name) => [join(home, name), join(home, "OneDrive", name)]),
    ];
  });
  const realOf = (path: string): string =>
    orEmpty(() => Deno.statSync(path).isDirectory ? Deno.realPathSync(path) : "");
  // A desktop that has been turned off is set to the home folder, which is too much to offer.
  const seen = new Set(["", realOf(home)]);
  return candidates.filter((path) => !seen.has(realOf(path)) && seen.add(realOf(path)));
}

const orEmpty = (read: () => string): string => ifPossible(read) ?? "";
