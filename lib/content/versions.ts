/** The stages that make stored text. A key has the version of each stage that its entry went through. */
import { FORMAT_VERSIONS } from "../formats/registry.ts";

/** Raise this when the same parts would give another document, or its record another shape. */
const DOCUMENT_VERSION = 6;
/** Raise this when the same picture would be read differently. */
export const RECOGNITION_VERSION = 10;

/** Every format counts, since one document may hold a stretch or a file of any other. */
export const READING_VERSIONS: string = `${DOCUMENT_VERSION} ${FORMAT_VERSIONS}`;
