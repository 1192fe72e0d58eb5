/** Frees a large block now, not at some later collection. Nothing else may share its buffer. */
export function release({ buffer }: ArrayBufferView): void {
  (buffer as ArrayBuffer).transfer(0);
}
