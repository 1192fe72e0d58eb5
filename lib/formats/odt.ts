import { type Content, sideSections } from "./parts.ts";
import { readProse } from "./prose.ts";
import { refuseEncrypted } from "./support/open_document.ts";
import { textsOf } from "./support/xml.ts";
import type { Zip } from "./support/zip.ts";

/** An OpenDocument text, with its headers, footers and comments. */
export function readOdt(zip: Zip): Content {
  refuseEncrypted(zip);
  const body = readProse(zip.checkedBytes(), "odt");
  const styles = zip.text("styles.xml");
  const sides = sideSections({
    header: textsOf(styles, { each: /^style:header(-left|-first)?$/ }),
    footer: textsOf(styles, { each: /^style:footer(-left|-first)?$/ }),
    comments: textsOf(zip.text("content.xml"), { each: /^office:annotation$/ }),
  });
  return { facts: ["OpenDocument text"], sections: [...body, ...sides] };
}
