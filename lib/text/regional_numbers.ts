/** Numbers as a region writes them. */

const MAX_PLACES = 4;
const MONEY_PLACES = 2;
const SMALL = 0.01;

/** Writes the numbers of one column with the same decimals, so that they line up. */
export function makeNumberWriter(
  values: number[],
  { locale, isGrouped = true, isMoney = false }: {
    locale?: string;
    isGrouped?: boolean;
    isMoney?: boolean;
  },
): (value: number, unit?: string) => string {
  const needed = values.reduce((most, value) => Math.max(most, countPlaces(value)), 0);
  const least = isMoney ? MONEY_PLACES : 0;
  const places = needed > MAX_PLACES ? least || MAX_PLACES : Math.max(needed, least);
  const useGrouping = isGrouped ? "auto" : false;
  const fixed = new Intl.NumberFormat(locale, {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
    useGrouping,
  });
  const small = new Intl.NumberFormat(locale, { maximumSignificantDigits: MAX_PLACES });
  const percent = new Intl.NumberFormat(locale, {
    style: "percent",
    maximumFractionDigits: MAX_PLACES,
  });
  return (value, unit) => {
    if (unit === "%") return percent.format(value);
    const wouldVanish = Math.abs(value) < SMALL && countPlaces(value) > places;
    const digits = (wouldVanish ? small : fixed).format(value);
    if (!unit) return digits;
    return `${digits}\u00a0${unit === "h:mm" ? "h" : unit}`;
  };
}

export function isCurrencyUnit(unit: unknown): boolean {
  return typeof unit === "string" && unit !== "%" && unit !== "h:mm";
}

function countPlaces(value: number): number {
  const [digits = "", exponent] = value.toExponential().split("e");
  return Math.max(0, (digits.split(".")[1]?.length ?? 0) - Number(exponent));
}
