/** What a preview says of some pages of a PDF, beyond the pages themselves. */
import { listAttachments, nameAttachment } from "./attachments.ts";
import { countBookmarks, listBookmarks } from "./bookmarks.ts";
import { Excerpt } from "./excerpt.ts";
import { isSignature, isXfaOnly, listFields } from "./fields.ts";
import { hasHiddenLayers } from "./layers.ts";

export interface Description {
  attachments: string[];
  bookmarks: { count: number; topTitles: string[] };
  /** What the user should know, each as a heading for the files of which it is true. */
  warnings: string[];
}

export function describeExcerpt(excerpt: Excerpt): Description {
  const { pdf, isWhole } = excerpt;
  const attached = [...listAttachments(pdf).values()];
  // A long document has tens of thousands of links, which are not worth parsing twice.
  const annotations = pdf.objects.mentions("/FileAttachment") ? excerpt.annotations() : [];
  const pinned = annotations.flatMap((one) => one.dictionaries("FS"))
    .filter((file) => file.has("EF"))
    .map((file) => nameAttachment(file));
  const bookmarks = listBookmarks(excerpt);
  const topTitles = bookmarks.map(({ own }) => own.text("Title") ?? "");
  const warnings = listWarnings(excerpt);
  if (attached.length > 0 && !isWhole) warnings.push("Attachments are left out when pages are cut");
  return {
    attachments: isWhole ? [...attached, ...pinned] : pinned,
    bookmarks: { count: countBookmarks(bookmarks), topTitles },
    warnings,
  };
}

function listWarnings(excerpt: Excerpt): string[] {
  const { pdf, isIntact } = excerpt;
  const form = pdf.catalog.dictionary("AcroForm");
  const whole = new Excerpt(pdf, pdf.pages.map((_, index) => index + 1), true);
  const isSigned = form !== undefined && listFields(whole).some(isSignature);
  const losesXfa = !isIntact && form?.has("XFA");
  return [
    isSigned && "Signed, and the digital signature will not carry over",
    losesXfa && !isXfaOnly(pdf.catalog) &&
    "A form's XFA data will not carry over, though its fields will",
    losesXfa && isXfaOnly(pdf.catalog) &&
    "The form is all XFA data, which will not carry over: only its stand-in pages will",
    !isIntact && form?.list("CO").length && "A form's totals will no longer work themselves out",
    !isIntact && pdf.catalog.dictionary("Names")?.has("JavaScript") &&
    "Its scripts will not carry over, so fields that call them may not format or check themselves",
    hasHiddenLayers(pdf) &&
    "Hidden layers stay hidden, but whoever gets the file can switch on those of its pages",
  ].filter((warning) => typeof warning === "string");
}
