/** Something that a reader of the table has to be told. */
export interface Note {
  text: string;
  /** The columns that it is about, unless it is about all. */
  columns?: string[];
  /** It may make a result wrong. */
  isCheck?: boolean;
  /** It has a line of its own, before any other. */
  standsAlone?: boolean;
}
