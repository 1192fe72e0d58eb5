/** How large a table may be, and what a query may take. */
export const MAX_TEXT_BYTES = 150_000_000;
/** These three are for all the files of one query together. */
export const MAX_FILES = 1000;
export const MAX_ROWS = 2_000_000;
export const MAX_STORED_BYTES = 200_000_000;
export const MAX_COLUMNS = 1000;
export const MAX_QUERY_MS = 10_000;
/** What sorting and grouping may take, beyond the tables. */
export const MAX_QUERY_BYTES = 600_000_000;
export const MAX_VALUE_BYTES = 10_000_000;
/** For a table that is converted whole, which is held outside SQLite. */
export const MAX_TYPED_CELLS = 4_000_000;
