/** A file that can be read at any position. */
export interface Source {
  readonly name: string;
  readonly size: number;
  /** Changes whenever the content does. Absent where that cannot be told without reading it. */
  readonly identity?: string;
  read(position: number, length: number): Uint8Array;
}

/** A long parse's link to the call that it serves. */
export interface Work {
  /** Lets other calls run, and throws if this one must stop. */
  checkpoint(): Promise<void>;
}
