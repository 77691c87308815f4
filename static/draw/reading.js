// What the page needs to know of a reply of /read.

import { boxAround, centreOf, contains, grown } from "../pictures/geometry.js";

const SAME = 0.001; // the most by which two reports of one chance differ

export const indexOfLargest = (values) => values.indexOf(Math.max(...values));
export const isSign = ({ symbol }) => !/[\d?]/.test(symbol);

/** The digit that was read, or the best guess where the reader was unsure of a digit, or else null. */
export function namedDigit({ digit, reason, outputs, confidence }) {
  if (reason !== "uncertain") return digit;
  const guess = indexOfLargest(outputs);
  return outputs[guess] > 0 && outputs[guess] >= confidence - SAME ? guess : null;
}

/** Adds the numbers, and gives each character its `number` and the white space `before` it in the text. */
export function arranged(input, { text, blocks, digits, lines, maps } = { text: "", blocks: [], digits: [] }) {
  const numbers = blocks.flatMap((block) => block.rows.flat().map((cell) => ({ ...cell, block })));
  const owners = numbers.flatMap((number) => [...number.text.replace(/\s/g, "")].map(() => number));
  const gaps = text.split(/\S/u);
  const characters = digits.map((each, index) => ({ ...each, number: owners[index], before: gaps[index] }));
  return { input, text, blocks, numbers, characters, lines: lines ?? [], maps: maps ?? [] };
}

/** Whether several characters are made mostly of the last stroke. Half a 7 is easily taken for -7. */
export function splitsLastStroke({ input: { strokes }, characters }) {
  const [last, earlier] = [strokes.at(-1), strokes.slice(0, -1).flat()];
  const area = grown(boxAround(last), 1); // a level stroke has no height
  const pointsIn = (box, points) => points.filter((point) => contains(box, point)).length;
  const isOfLast = ({ box }) => contains(area, centreOf(box)) && pointsIn(box, last) >= pointsIn(box, earlier);
  return characters.filter(isOfLast).length > 1;
}

/** A file with several numbers or pages is for the review, not for the pad, unless it has been on the pad. */
export const isSheet = ({ input, numbers }) =>
  Boolean(input.file) && !input.id && (numbers.length > 1 || input.picture.pages > 1);
