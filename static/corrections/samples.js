// Turns a number that was read, and its true text, into a sample that `inkdigit train --data` reads.

import { cut, uprightHeight, withMargin } from "../pictures/cutting.js";
import { boxAround, centreOf, grown, itemAt } from "../pictures/geometry.js";

export const LABEL_RULE = "Use digits, spaces and . , - + / : × ÷ = ( ) ½ $ € £ % °, or ? for other writing.";
const LABEL = /^[0-9.,\-+/:×÷=()½$€£%°? ]+$/;
const STORED_HEIGHT = 96; // pixels; more than the networks look at, and a few kilobytes of storage
const STROKE_REACH = 12; // pad units by which a stroke's centre may lie outside its number's box

/** The text as a label, or undefined if it holds what no reading can. Keyboards have no ×. */
export function labelText(typed) {
  const text = typed.trim().replace(/\s+/g, " ").replace(/(?<=[\d) ])[x*](?=[\d( ])/g, "×").replace(/[−–]/g, "-");
  return LABEL.test(text) ? text : undefined;
}

/** A digit or a ? in place of one character teaches the digit network; any other text, the line network. */
export function labelFor(text, wasRead) {
  if (wasRead.length !== 1 || !/^[\d?]$/.test(text)) return text;
  return text === "?" ? null : Number(text);
}

/** A stroke belongs to the nearest number whose box holds its centre. */
export function strokesOf(strokes, number, numbers) {
  if (numbers.length === 1) return { strokes };
  const owner = (stroke) => itemAt(numbers, centreOf(boxAround(stroke)), ({ box }) => grown(box, STROKE_REACH));
  return { strokes: strokes.filter((stroke) => owner(stroke) === number) };
}

export function imageOf(picture, { box }, { kind, turned }) {
  // A table's cell has its margin already, and more would take in its neighbours.
  const part = kind === "table" ? box : withMargin(picture, box, turned);
  const { canvas } = cut(picture, part, turned, Math.min(1, STORED_HEIGHT / uprightHeight(part, turned)));
  return { image: canvas.toDataURL("image/jpeg", 0.9) };
}
