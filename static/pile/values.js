// What a field's text is worth, by the rules of model/forms/values.py.

import { ZERO, decimal, negated, written } from "./decimals.js";

const FILLED = /^([×.-]*)(.*?),?([×.-]*)$/; // crosses, dots or dashes stand in the places that were not used
const GROUPED = String.raw`[1-9]\d{0,2}(?<gap>[.,])\d{3}(?:\k<gap>\d{3})*`;
const WHOLE = new RegExp(String.raw`^(?<whole>\d+|${GROUPED})$`);
const FRACTION = new RegExp(String.raw`^(?<whole>\d*|${GROUPED})(?:(?<mark>[.,])(?<places>\d+)|(?<half>½))$`);

export const isNumeric = ({ kind }) => kind === "integer" || kind === "decimal";

/** 1.234 is over a thousand in an integer, and about one in a decimal. */
function numberOf(text, kind) {
  const found = (kind === "integer" ? [WHOLE, FRACTION] : [FRACTION, WHOLE]).map(
    (pattern) => text.match(pattern)?.groups,
  );
  const parts = found.find((each) => each && (!each.gap || each.gap !== each.mark));
  return parts && decimal(`0${parts.whole.replace(/[.,]/g, "")}.${parts.half ? 5 : (parts.places ?? "")}`);
}

/** A decimal; null for an empty field; undefined for a text that is no number. */
export function valueOf(text, kind) {
  const [all, before, core, after] = text.replace(/\s/g, "").match(FILLED);
  if (!core) return all ? ZERO : null;
  const lacksZero = kind === "decimal" && /^-?\.$/.test(before) && /^\d+$/.test(core); // .5
  const number = numberOf(lacksZero ? `.${core}` : core.replace(/^[$€£%°]*\+?|[$€£%°]+$/g, ""), kind);
  return number && before === (lacksZero ? "-." : "-") && !after.includes("-") ? negated(number) : number;
}

/** What is odd about a text in this field, as a sentence. It is kept all the same. */
export function objectionTo(text, field) {
  const value = isNumeric(field) ? valueOf(text, field.kind) : null;
  if (!value) return value === null ? "" : "This is no number.";
  const number = Number(written(value));
  if (number > field.max) return `The form allows at most ${field.max}.`;
  if (number < field.min) return `The form allows no less than ${field.min}.`;
  return field.kind === "integer" && number % 1 ? "The form expects a whole number." : "";
}
