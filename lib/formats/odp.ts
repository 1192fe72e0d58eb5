import { count } from "../base/words.ts";
import { type Content, slideSection } from "./parts.ts";
import { corrupt } from "./problem.ts";
import { refuseEncrypted } from "./support/open_document.ts";
import { textsOf } from "./support/xml.ts";
import type { Zip } from "./support/zip.ts";

/** An OpenDocument presentation, by slide. */
export function readOdp(zip: Zip): Content {
  refuseEncrypted(zip);
  const xml = zip.text("content.xml");
  if (!xml.includes("</office:document-content>")) throw corrupt();
  const sections = xml.split(/(?=<draw:page[\s/>])/).slice(1).map((slide, index) => {
    const [text = ""] = textsOf(slide, { except: /^presentation:notes$/ });
    return slideSection(index, text, textsOf(slide, { each: /^presentation:notes$/ }).join("\n"));
  });
  return { facts: ["OpenDocument presentation", count(sections.length, "slide")], sections };
}
