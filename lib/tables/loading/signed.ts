/** Adds `NAME_signed` to a table whose amounts have their signs in another column. */
import { type FileTable, storedPlace } from "./file_table.ts";
import { signOf } from "./signs.ts";
import type { StoredTable } from "./stored_table.ts";

/** The amounts themselves stay as they are, since a query may already apply the signs. */
export function addSignedColumns(stored: StoredTable, fileTables: FileTable[]): void {
  const marked = fileTables.filter(({ roles }) => roles.signs);
  const byAmount = Map.groupBy(
    marked,
    (fileTable) => storedPlace(stored, fileTable, fileTable.roles.amount),
  );
  for (const [place, group] of byAmount) {
    const amount = stored.columns[place ?? -1];
    if (!amount || amount.type === "text") continue;
    const marksOf = (fileTable: FileTable): number =>
      storedPlace(stored, fileTable, fileTable.roles.signs!.index)!;
    const marks = stored.columns[marksOf(group[0]!)]!;
    const { type, unit, currencies } = amount;
    const isHidden = amount.isHidden || marks.isHidden;
    const signed = stored.derive({
      name: `${amount.name}_signed`,
      type,
      unit,
      currencies,
      isHidden,
    });
    amount.signs = { marks: marks.name, signed: stored.columns[signed]!.name };
    // Another file's amounts may have signs of their own.
    stored.db.exec(`UPDATE ${stored.storedAs} SET c${signed} = c${place}`);
    for (const fileTable of group) {
      const { firstId, rowNumbers, roles } = fileTable;
      stored.db.function("sign_of", (mark) => signOf(String(mark ?? ""), roles.signs!) ?? null);
      stored.db.prepare(
        `UPDATE ${stored.storedAs} SET c${signed} = c${place} * sign_of(c${
          marksOf(fileTable)
        }) + 0 ` +
          "WHERE id BETWEEN ? AND ?",
      ).run(firstId, firstId + rowNumbers.length - 1);
    }
  }
}
