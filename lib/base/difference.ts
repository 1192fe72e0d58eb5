/** One thing that an edit of a workbook changes. What is new has nothing `before`, and what is deleted nothing `after`. */
export interface Difference {
  /** `2026!B6`, `2026!row 4`, `Chart`, `Name Gastos`. */
  place: string;
  before?: string;
  after?: string;
}
