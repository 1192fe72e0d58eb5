/** What a query can see: the tables under their names, and nothing but reading. */
import { constants } from "node:sqlite";
import type { TableInfo } from "../catalogue.ts";
import { MAX_VALUE_BYTES } from "../limits.ts";
import { type Database, identifier } from "../loading/database.ts";
import { isWithinSight } from "./hidden.ts";
import type { RowFilter } from "./mixed_sums.ts";
import type { Outline } from "./outline.ts";
import { rowCheck } from "./stoppable.ts";

const CODES = constants as unknown as Record<string, number>;
const READING = ["SELECT", "READ", "FUNCTION", "RECURSIVE"].map((name) => CODES[`SQLITE_${name}`]);
const FORBIDDEN = /^(sqlite_|pragma_|dbstat$|load_extension$|fts\d|rtree|zeroblob$|randomblob$)/i;

/** The set that is given back fills as tables are read. */
export function showTables(
  db: Database,
  tables: TableInfo[],
  outline: Outline,
  filter?: RowFilter,
): Set<TableInfo> {
  const named = outline.names;
  const check = rowCheck(outline);
  db.setAuthorizer(null);
  db.exec("PRAGMA query_only = OFF");
  for (const table of tables) {
    const [own, other] = table === filter?.table && filter.swap || [];
    const list = table.columns.flatMap((column, place) => {
      const source = `c${place}` === own ? other : `c${place}`;
      return isWithinSight(column, named) ? [`${source} AS ${identifier(column.name)}`] : [];
    });
    const condition = table === filter?.table ? `${check} AND ${filter.condition}` : check;
    const rows = `SELECT ${list.join() || "id"} FROM ${table.storedAs} WHERE ${condition}`;
    for (const name of table.names.map(identifier)) {
      db.exec(`DROP VIEW IF EXISTS ${name}; CREATE TEMP VIEW ${name} AS ${rows}`);
    }
  }
  db.exec("PRAGMA query_only = ON");
  db.limits.length = MAX_VALUE_BYTES;
  const used = new Set<TableInfo>();
  db.setAuthorizer((action, table, name) => {
    const subject = action === CODES.SQLITE_FUNCTION ? name : table;
    const read = tables.find(({ storedAs }) => storedAs === table);
    if (read) used.add(read);
    const isAllowed = READING.includes(action) && !FORBIDDEN.test(subject ?? "");
    return isAllowed ? CODES.SQLITE_OK! : CODES.SQLITE_DENY!;
  });
  return used;
}
