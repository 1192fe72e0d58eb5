/** The ways in which the program that locked a PDF may have spelled its password. */

/** From 0x80 on, where they differ from Latin-1: the format's own encoding, and that of Windows. */
const OLD_ENCODINGS = [
  "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\0€",
  "€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ",
];

/** PDFium tries each as UTF-8 and as Latin-1. The standard for AES-256 turns `º` into `o`. */
export function listSpellings(password: string): Set<string> {
  const old = OLD_ENCODINGS.map((letters) =>
    password.replace(/[^\0-\xff]/g, (letter) => {
      const place = letters.indexOf(letter);
      return place < 0 ? letter : String.fromCharCode(0x80 + place);
    })
  );
  return new Set([password, password.normalize("NFKC"), ...old]);
}
