/** The conditions of SUMIF and its kin: `">100"`, `"Luz*"`, `"<>"`. */
import { literally } from "../../../text/fold.ts";
import { CellError, type Value } from "../value.ts";
import { compare, COMPARISONS, isEqual, regional, Unknown } from "./operands.ts";

type Test = (value: Value) => boolean;

const NUMERAL = /^\s*[-+]?\d+(\.\d+)?\s*$/;
/** What Excel may take for a date, a time or an amount, by the rules of its region. */
const NUMBER_LIKE = /^(?=.*\d)[\d\s.,:/%()+\p{Sc}-]+$|^(true|false|#.*[!?A])$/iu;

export function parseCriterion(criterion: Value): Test {
  if (typeof criterion !== "string") return equalling(criterion ?? 0);
  const [, sign = "", text = ""] = /^(<=|>=|<>|<|>|=)?(.*)$/s.exec(criterion)!;
  if (!NUMERAL.test(text) && NUMBER_LIKE.test(text)) return likeText(sign, text);
  const wanted = NUMERAL.test(text) ? Number(text) : text;
  if (sign === "" && text === "") return (value) => value === null || value === "";
  const equals = text === "" ? (value: Value) => value === null : equalling(wanted);
  if (sign === "" || sign === "=") return equals;
  if (sign === "<>") return (value) => !equals(value);
  return (value) => typeof value === typeof wanted && COMPARISONS[sign]!(compare(value, wanted));
}

/** Equality as a lookup has it, in which `*` and `?` stand for any letters. */
export function matching(wanted: Value): Test {
  if (typeof wanted !== "string" || !/[*?~]/.test(wanted)) return (value) => isEqual(value, wanted);
  const pattern = new RegExp(`^${wildcardPattern(wanted)}$`, "isu");
  return (value) => typeof value === "string" && pattern.test(value);
}

export function wildcardPattern(text: string): string {
  // Each further star multiplies the time that a failing match takes.
  if (text.split("*").length > 4) throw new Unknown("its pattern has too many stars");
  return text.replace(/~[*?~]|./gsu, (sign) => {
    return sign === "*" ? ".*" : sign === "?" ? "." : literally([...sign].at(-1)!);
  });
}

function equalling(wanted: Value): Test {
  if (wanted instanceof CellError) throw wanted;
  if (typeof wanted !== "number") return matching(wanted);
  return (value) => {
    // Excel counts "5" as 5 here, and LibreOffice does not.
    if (typeof value === "string" && NUMERAL.test(value) && Number(value) === wanted) {
      throw regional();
    }
    return isEqual(value, wanted);
  };
}

/** A code such as `2026-01` is safe to compare as long as the cells are text too. */
function likeText(sign: string, text: string): Test {
  if (sign !== "" && sign !== "=") throw regional();
  return (value) => {
    if (value !== null && typeof value !== "string") throw regional();
    return isEqual(value, text);
  };
}
