// A pile's cells as samples to train on.

import { imageOf, labelFor, labelText } from "../corrections/samples.js";
import { isChecked, isWord } from "./cells.js";
import { pictureOfPage } from "./pictures.js";
import { spotsOf } from "./spots.js";

const isNumber = (text) => /[\d½]/.test(text);
const writtenSpots = ({ pages, about }) =>
  pages.flatMap((page) => spotsOf(page, about.form)).filter(({ cell, field }) => cell.box && field?.kind !== "picture");

/** Only numbers that a person has confirmed: words, dashes and empty cells teach nothing, and a ? is no label. */
export const confirmedSpots = (pile) =>
  writtenSpots(pile).filter(
    ({ cell }) => isChecked(cell) && isNumber(cell.edit) && labelText(cell.edit) && !cell.edit.includes("?"),
  );

export const uncheckedSpots = (pile) =>
  writtenSpots(pile).filter(({ cell }) => !isChecked(cell) && !isWord(cell) && isNumber(cell.text));

/** Each sample has the `image`, its `place`, and a `label` if the cell is checked. `onStep` hears the share done. */
export async function samplesOf(spots, onStep) {
  const samples = [];
  for (const { page, cell, turn, tight, field } of spots) {
    const image = imageOf(await pictureOfPage(page), cell, { kind: tight && !field ? "lines" : "table", turned: turn });
    const label = isChecked(cell) ? labelFor(labelText(cell.edit), cell.text) : undefined;
    samples.push({ label, ...image, place: { page: page.id, box: cell.box } });
    onStep(samples.length / spots.length);
  }
  return samples;
}
