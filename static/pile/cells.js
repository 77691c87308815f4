// A cell is what the API gives: { text, confidence, doubtful, guesses, box }. One that a person has typed in or
// accepted also has an `edit`, and one that a person has inserted has no box. Cells are never changed in place.

import { areaOf, intersection } from "../pictures/geometry.js";

const SURE = 0.9; // the rule of 0.2, whose stored sheets have no `doubtful`
const SAME_PLACE = 0.5; // the share of their joint area that two boxes of one cell have in common

export const EMPTY = Object.freeze({ text: "", confidence: 1, doubtful: false, box: null });

export const textOf = (cell) => cell.edit ?? cell.text;
export const isChecked = (cell) => cell.edit !== undefined;
export const isDoubtful = (cell) =>
  !isChecked(cell) && (cell.doubtful ?? (cell.confidence < SURE || cell.text.includes("?")));

/** A heading or a name, which shows as its picture until someone types over it. */
export const isWord = (cell) => !isDoubtful(cell) && Boolean(cell.box) && /^\?[? ]*$/.test(textOf(cell));

export function stateOf(cell) {
  if (isWord(cell)) return "word";
  if (isChecked(cell)) return "checked";
  return isDoubtful(cell) ? "doubtful" : "sure";
}

/** The likeliest texts, of which the first is what Enter accepts. */
export function guessesOf(cell) {
  const own = cell.text.includes("?") ? [] : [cell.text];
  return [...new Set([...own, ...(cell.guesses ?? [])])].slice(0, 3);
}

/** What a text field shows at first. */
export const offeredText = (cell) => cell.edit ?? (isDoubtful(cell) ? (guessesOf(cell)[0] ?? cell.text) : cell.text);

export function isSamePlace(one, other) {
  if (!one.box || !other.box) return false;
  const common = areaOf(intersection(one.box, other.box));
  return common > SAME_PLACE * (areaOf(one.box) + areaOf(other.box) - common);
}

/** A new reading of a cell. What a person typed stays, and `was` is the earlier text where that differs. */
export function renewed(old, fresh) {
  if (!old) return fresh;
  if (isChecked(old)) return { ...fresh, edit: old.edit };
  return old.text === fresh.text ? fresh : { ...fresh, was: old.text };
}

/** The cell as the API has it, with its edit in place. */
export function asEdited(cell) {
  const confidence = isChecked(cell) ? 1 : cell.confidence;
  return { text: textOf(cell).trim(), confidence, doubtful: isDoubtful(cell), box: cell.box ?? [0, 0, 0, 0] };
}
