/** Why a file stays, where nothing is amiss. */
export const STAYS = {
  unmatched: "no rule matches it",
  inPlace: "already in its place",
  named: "its name already fits the pattern",
  unrecognised: "its text has not been recognised yet",
} as const;
