/** A module of its own, so that only `fileclerk licenses` loads these. */
import licence from "../../LICENSE" with { type: "text" };
// Made by `deno task generate`.
import notices from "./notices.txt" with { type: "text" };

export const LICENCE: string = licence;
export const NOTICES: string = notices;
