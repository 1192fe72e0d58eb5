/** The names of firms and people. */
import { folded } from "../../tables/vocabulary.ts";
import { anyPhrase } from "../paper/phrases.ts";

const DOTTED = [
  "slu",
  "sll",
  "slp",
  "sl",
  "sau",
  "sas",
  "sarl",
  "sa",
  "srl",
  "spa",
  "snc",
  "bv",
  "nv",
  "vof",
  "cb",
  "sc",
]
  .map((letters) => [...letters].join("\\.? ?")).join(", ");

/** A firm's legal form, in folded text. */
export const LEGAL_FORM: RegExp = new RegExp(
  `(?<=[ ,.-])${
    anyPhrase(`
      s\\.? ?a\\.? ?(?:[bp]\\.? ?(?:i\\.?)?)?,? de c\\.? ?v, s\\.? de r\\.? ?l\\.?(?:,? de c\\.? ?v)?, s\\.? ?coop(?:\\.? [a-z]{1,4})?,
      gmbh(?: & co\\.? kg)?, s[do0]n[.,]? ?[b8][hn-][do0], (?:pvt|pty|pte|co)\\.?,? ltd, ltda\\.?(?:\\W{1,3}(?:me|epp))?,
      (?:unipessoal,? )?lda, ${DOTTED}, s/a, s/b, ltd, limited, llc, llp, plc, inc, incorporated, corp(?:oration)?,
      ag, ug, ohg, kg, e\\.k, eurl, sasu, bvba, eireli, epp, mei?, bhd, berhad, enterprises?, trading`)
  }\\.?(?![a-z\\d'-])`,
);

/** Equal for the ways of writing one name. */
export function nameKey(name: string): string {
  const plain = folded(name);
  const end = LEGAL_FORM.exec(plain)?.index;
  return plain.slice(0, end).replace(/[^\p{L}\d]/gu, "");
}
