/** Searching inside archives, beside searching the same files unpacked. */
import { emptyCache } from "./data.ts";
import { megabytes, numberIn, timed } from "./measure.ts";
import { type Attempt, type Launch, race, raceHeading } from "./race.ts";
import { RARE_WORD, smallDocuments, zippedDocuments } from "./small_documents.ts";

const DOCUMENTS = 2000;

export async function archives(launch: Launch): Promise<void> {
  let peak = 0;
  const firstSearch = (path: string): Attempt => async () => {
    emptyCache();
    await using server = await launch(path);
    const [time, reply] = await timed(() => {
      return server.ask("search_in_files", { path, query: RARE_WORD });
    });
    peak = Math.max(peak, megabytes(server.pid));
    return [time, numberIn(reply, /match(?:es)? in (\d+)/)];
  };
  const zipped = firstSearch(await zippedDocuments(DOCUMENTS));
  const attempt = firstSearch(await smallDocuments(DOCUMENTS));
  raceHeading();
  await race(
    "First search of 2,000 documents in nested ZIPs",
    zipped,
    [{ name: "the same, unpacked", target: 1.3, attempt }],
    () => peak,
    5,
  );
}
