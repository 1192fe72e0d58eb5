/** LibreOffice, python-docx and openpyxl, as judges of the documents that FileClerk writes. */
import { succeeds } from "../../scripts/support/machine.ts";
import { type Home, IS_WINE } from "./harness.ts";
import { HAS_PROGRAMS, python, shell } from "./programs.ts";

export const HAS_OFFICE = IS_WINE || (HAS_PROGRAMS &&
  succeeds("/usr/bin/python3", "-c", "import docx") &&
  succeeds("sh", "-c", "hash localc lowriter"));
export const WITH_OFFICE = { ignore: !HAS_OFFICE };

/** By default LibreOffice trusts the values that a workbook has saved. */
const ALWAYS_RECALCULATE = '<oor:items xmlns:oor="http://openoffice.org/2001/registry">' +
  '<item oor:path="/org.openoffice.Office.Calc/Formula/Load">' +
  '<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop></item></oor:items>';

/** Converts some files into `../office`, with one start of the program. */
export function libreOffice(home: Home, type: string, files: string) {
  return shell(
    home,
    `mkdir -p ../profile/user && echo '${ALWAYS_RECALCULATE}' >../profile/user/registrymodifications.xcu
    soffice "-env:UserInstallation=file://$(realpath ../profile)" --headless --convert-to ${type} --outdir ../office ${files}`,
  );
}

/** What an expression gives for `d`, the document. `runs` gives a paragraph's as Markdown. */
export const inWord = (home: Home, name: string, expression: string) =>
  python(
    home,
    `import docx
d = docx.Document(${JSON.stringify(name)})
def runs(p):
    marked = ''.join(('**%s**' if r.bold else '_%s_' if r.italic else '%s') % r.text for r in p.runs if r.text)
    return marked.replace('****', '').replace('__', '')
result = ${expression}`,
  );

/** What an expression gives for `f` and `v`: a workbook with its formulas, and with their values. */
export const inExcel = (home: Home, name: string, expression: string) =>
  python(
    home,
    `import openpyxl
f, v = (openpyxl.load_workbook(${JSON.stringify(name)}, data_only=only) for only in (False, True))
result = ${expression}`,
  );

/** The formulas whose saved values are not what LibreOffice works out, and how many were compared. */
export async function compareWithLibreOffice(home: Home, files: string) {
  await libreOffice(home, "xlsx", files);
  return await python(
    home,
    `import glob, math, openpyxl
from openpyxl.utils.datetime import to_excel
def plain(value):
    if hasattr(value, 'isoformat') or hasattr(value, 'days'): return to_excel(value)
    return '' if value is None else value
result = {'compared': 0, 'unsaved': [], 'wrong': []}
for name in sorted(glob.glob(${JSON.stringify(files)})):
    formulas = openpyxl.load_workbook(name)
    ours, theirs = (openpyxl.load_workbook(at, data_only=True) for at in (name, '../office/' + name))
    for sheet in formulas.worksheets:
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == 'f'):
            own = ours[sheet.title][cell.coordinate]
            a, b = plain(own.value), plain(theirs[sheet.title][cell.coordinate].value)
            place = [name, sheet.title, cell.coordinate, getattr(cell.value, 'text', cell.value)]
            if own.value is None and own.data_type == 'n':
                result['unsaved'].append(place)
                continue
            result['compared'] += 1
            if isinstance(a, str) or isinstance(b, str): same = a == b
            else: same = math.isclose(a, b, rel_tol=1e-12, abs_tol=1e-9)
            if not same: result['wrong'].append(place + [a, b])`,
  );
}
