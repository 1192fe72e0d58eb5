const PLAIN = "0123456789+-−–()";
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾";

/** The raised form of a digit or a sign, if it has one. */
export function raisedCharacter(character: string): string | undefined {
  return character.length === 1 ? RAISED[PLAIN.indexOf(character)] : undefined;
}

/** Text that is set as a superscript. A number keeps its height, so that 10⁶ never reads as 106. */
export function raised(text: string): string {
  if (/\p{L}/u.test(text)) return text;
  return Array.from(text, (character) => raisedCharacter(character) ?? character).join("");
}
