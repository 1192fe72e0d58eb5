import { literally } from "../../text/fold.ts";
import { folded } from "../vocabulary.ts";

/** SQL's LIKE, blind to case and accents. It looks for each stretch between `%`s in turn. */
export function likeTest(pattern: string, escape: string): (text: string) => boolean {
  const stretches = ["^"];
  let isEscaped = false;
  for (const character of pattern.normalize()) {
    const isSpecial: boolean = !isEscaped;
    isEscaped = isSpecial && character === escape;
    if (isEscaped) continue;
    if (isSpecial && character === "%") stretches.push("");
    else {stretches.push(
        stretches.pop() + (isSpecial && character === "_" ? "." : literally(folded(character))),
      );}
  }
  stretches.push(`${stretches.pop()}$`);
  const searches = stretches.filter((stretch) => !/^[$^]?$/.test(stretch))
    .map((stretch) => new RegExp(stretch, "gsu"));
  return (text) => {
    const plain = folded(text);
    let from = 0;
    return searches.every((search) => {
      search.lastIndex = from;
      const isFound = search.test(plain);
      from = search.lastIndex;
      return isFound;
    });
  };
}
