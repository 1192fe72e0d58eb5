/** Checks a formula that is to be written, and spells it as a file has to. */
import { UserError } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import { Formula, functionName } from "../../formats/sheets/formula.ts";
import { spilling } from "./calc/calculator.ts";
import { parseTree } from "./calc/evaluation.ts";
import { findMeaning } from "./precedents.ts";
import type { Site } from "./sheet.ts";
import type { Workbook } from "./workbook.ts";

const MAX_FORMULA_CHARS = 8192;
const words = (list: string): string[] => list.trim().split(/\s+/);

/** They give a list, which Excel spreads over the cells below. */
const SPILLING = words(
  "FILTER SORT SORTBY UNIQUE SEQUENCE TEXTSPLIT VSTACK HSTACK TOCOL TOROW TRANSPOSE",
);
/** Without their prefix, Excel shows #NAME? for the functions that came after 2007. */
const NEWER = words(
  `CONCAT TEXTJOIN IFS IFNA SWITCH MAXIFS MINIFS XLOOKUP XMATCH XOR DAYS ISOWEEKNUM
  NUMBERVALUE UNICHAR UNICODE FORMULATEXT ISFORMULA SHEET SHEETS RRI PDURATION STDEV.S STDEV.P VAR.S
  VAR.P RANK.EQ RANK.AVG MODE.SNGL PERCENTILE.INC PERCENTILE.EXC QUARTILE.INC QUARTILE.EXC AGGREGATE
  CEILING.MATH FLOOR.MATH FORECAST.LINEAR NORM.DIST NORM.INV TEXTBEFORE TEXTAFTER SORTBY UNIQUE
  SEQUENCE TEXTSPLIT VSTACK HSTACK TOCOL TOROW TAKE DROP CHOOSECOLS CHOOSEROWS`,
);
/** When the file is opened, they would send its cells somewhere or run a program. */
const OUTWARD = words(
  "WEBSERVICE IMAGE RTD CALL REGISTER REGISTER.ID EXEC DDE PY COPILOT TRANSLATE IMPORTXML IMPORTDATA IMPORTHTML IMPORTFEED IMPORTRANGE",
);
/** The commonest functions in Spanish and Portuguese. A file has them in English in every language. */
const TRANSLATED = words(
  `SUMA SOMA SI SE PROMEDIO MÉDIA MEDIA CONTAR CONTARA CONT.NÚM BUSCARV PROCV BUSCARX PROCX
  SUMAR.SI SOMASE SUMAR.SI.CONJUNTO SOMASES CONTAR.SI CONT.SE REDONDEAR ARRED HOY HOJE SI.ERROR SEERRO
  SUMAPRODUCTO SOMARPRODUTO MÁXIMO MÍNIMO FECHA DATA`,
);

export function readTypedFormula(
  book: Workbook,
  typed: string,
  site: Site,
  address: string,
): Formula {
  const refuse = (reason: string): never => {
    throw new UserError(`the formula for ${address}, ${quote(typed)}, ${reason}`);
  };
  if (typed.length > MAX_FORMULA_CHARS) refuse(`is over Excel's ${MAX_FORMULA_CHARS} characters`);
  const formula = Formula.parse(
    typed.trim().replace(/^=/, "").replace(
      /\[@(?:\[([^\]]*)\]|([^\]]*))\]/g,
      "[[#This Row],[$1$2]]",
    ),
  );
  const { calls, tokens } = formula.shape;
  const tree = parseTree(formula);
  if (
    !tree || tokens.some(({ unterminated }) => unterminated) ||
    TRANSLATED.some((name) => calls.has(name))
  ) {
    refuse(
      "is not well formed. Write it in English, with commas between arguments and a point for decimals",
    );
  }
  for (const name of OUTWARD.filter((one) => calls.has(one))) {
    refuse(`uses ${name}, which reaches outside the file`);
  }
  if (calls.has("LET") || calls.has("LAMBDA")) {
    refuse("uses LET or LAMBDA. Write it out without them");
  }
  if (tree?.type === "CallExpression" && SPILLING.includes(functionName(tree.callee.name ?? ""))) {
    throw spilling(address);
  }
  for (const { sheet, isExternal } of formula.references) {
    if (isExternal) refuse("reads another workbook");
    if (book.findSheets(sheet, site.sheet).length === 0) {
      refuse(`names a sheet that is not there, ${quote(sheet)}`);
    }
  }
  const spelled = tokens.map((token) => {
    const { type, value } = token;
    if (type === "func") return spellFunction(functionName(value));
    if (type !== "range_named" && type !== "structured") return value;
    if (!findMeaning(book, token, site)) {
      refuse(`names ${quote(value)}, which the workbook does not have`);
    }
    return value.startsWith("[") ? book.findTableAt(site)!.name + value : value;
  });
  return Formula.parse(Formula.parse(spelled.join("")).text);
}

function spellFunction(name: string): string {
  if (name === "FILTER" || name === "SORT") return `_xlfn._xlws.${name}`;
  return NEWER.includes(name) ? `_xlfn.${name}` : name;
}

/** A function that takes a list, and that is not worked out here, needs an array formula to get it. */
export function needsArray({ shape: { calls } }: Formula): boolean {
  return SPILLING.some((name) => calls.has(name));
}
