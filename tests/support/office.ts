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
