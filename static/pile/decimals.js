// Exact decimals, as { units, places }: 1.50 is { units: 150n, places: 2 }.

export const ZERO = { units: 0n, places: 0 };

export function decimal(digits) {
  const [whole, fraction = ""] = digits.split(".");
  return { units: BigInt(whole + fraction), places: fraction.length };
}

const inPlaces = ({ units, places }, wanted) => units * 10n ** BigInt(wanted - places);

export function sum(one, other) {
  const places = Math.max(one.places, other.places);
  return { units: inPlaces(one, places) + inPlaces(other, places), places };
}

export const negated = ({ units, places }) => ({ units: -units, places });
export const product = (one, other) => ({ units: one.units * other.units, places: one.places + other.places });

/** Halves are rounded away from zero, as at school. */
export function rounded(value, places) {
  if (value.places <= places) return value;
  const step = 10n ** BigInt(value.places - places);
  return { units: (value.units + (value.units < 0n ? -step : step) / 2n) / step, places };
}

export function written({ units, places }) {
  const digits = String(units < 0n ? -units : units).padStart(places + 1, "0");
  const fraction = places ? `.${digits.slice(-places)}` : "";
  return (units < 0n ? "-" : "") + digits.slice(0, digits.length - places) + fraction;
}
