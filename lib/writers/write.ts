/** Takes the next bytes of a file. They may be overwritten as soon as it returns. */
export type Write = (bytes: Uint8Array) => void;
