const EXPUNGED = 0x8;
const DELETED_ON_SERVER = 0x200000;

/** Thunderbird only flags a deleted message, which stays in its mailbox until that is compacted. */
export function isMarkedDeleted(header: (name: string) => string | undefined): boolean {
  const flags = (name: string): number => parseInt(header(name) ?? "", 16);
  return Boolean(
    flags("x-mozilla-status") & EXPUNGED || flags("x-mozilla-status2") & DELETED_ON_SERVER,
  );
}
