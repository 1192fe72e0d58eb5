/** The styles of a new workbook: a few fixed ones, and one for each format that a number has. */

/** Places among the styles. */
export const STYLE = { header: 1, date: 2, time: 3, text: 4, whole: 5 };

const FIRST_OWN_FORMAT = 164;
const TIME_FORMAT = "yyyy\\-mm\\-dd\\ hh:mm:ss";
/** The formats of the fixed styles. 14 is the short date of the reader's own region. */
const FIXED_FORMATS = [0, 49, 14, FIRST_OWN_FORMAT, 49, 1];
/** Excel takes a little over 200 formats. Any further number has the general one. */
const MAX_FORMATS = 200;

export class Styles {
  #places = new Map<string, number>();

  /** The place of the style that has this format. */
  placeOf(code: string): number {
    const { size } = this.#places;
    if (!this.#places.has(code) && size < MAX_FORMATS) {
      this.#places.set(code, FIXED_FORMATS.length + size);
    }
    return this.#places.get(code) ?? 0;
  }

  /** What goes inside `styleSheet`. */
  toXml(escape: (text: string) => string): string {
    const codes = [TIME_FORMAT, ...this.#places.keys()];
    const ids = codes.map((_, index) => FIRST_OWN_FORMAT + index);
    const formats = codes.map((code, index) =>
      `<numFmt numFmtId="${ids[index]}" formatCode="${escape(code)}"/>`
    );
    const styles = [...FIXED_FORMATS, ...ids.slice(1)].map(styleXml);
    return `<numFmts count="${formats.length}">${formats.join("")}</numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="${styles.length}">${styles.join("")}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>`;
  }
}

function styleXml(format: number, place: number): string {
  return `<xf numFmtId="${format}" fontId="${place === STYLE.header ? 1 : 0}" fillId="0" ` +
    'borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>';
}
