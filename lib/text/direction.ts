/** A letter of Hebrew, Arabic or their kin. Their digits run from left to right. */
export const RIGHT_TO_LEFT = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
