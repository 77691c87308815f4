// The current cell, enlarged, and how much is left to check.

import { $, counted, percent } from "../dom.js";
import { cut, uprightHeight, withMargin } from "../pictures/cutting.js";
import { cellsOf, isChecked, isDoubtful } from "./sheet.js";

const HEIGHT = 240; // pixels, which is sharp on a dense screen
const MOST_WIDTH = 1600;

function howRead({ text, confidence }) {
  if (text.includes("?")) return /[^?\s]/.test(text) ? `Read in part, as ${text}` : "Could not be read.";
  return `Read as ${text || "empty"}, ${percent(confidence)} sure.`;
}

const caption = ({ cell, row, column }) => `Row ${row + 1}, column ${column + 1}. ${howRead(cell)}`;

export function showLoupe(picture, place) {
  $("#about-cell").textContent = place ? caption(place) : "Select a cell to see it enlarged.";
  if (!picture || !place) return $("#enlarged").replaceChildren();
  const { turned } = place.block;
  const box = withMargin(picture, place.cell.box, turned);
  const scale = Math.min(HEIGHT / uprightHeight(box, turned), MOST_WIDTH / Math.max(box[2], box[3]));
  const { canvas } = cut(picture, box, turned, scale);
  $("#enlarged").replaceChildren(Object.assign(canvas, { role: "img", ariaLabel: "The cell, enlarged" }));
}

export function showProgress(sheet) {
  const cells = sheet.pages.flatMap(cellsOf);
  const [doubtful, checked] = [isDoubtful, isChecked].map((test) => cells.filter(test).length);
  const text = doubtful ? `${counted(doubtful, "doubtful cell")} to check` : "No doubtful cell is left";
  if ($("#progress").textContent !== text) $("#progress").textContent = text; // or it would be announced again
  $("#loupe").classList.toggle("done", !doubtful);
  $("#loupe").style.setProperty("--done", checked / (checked + doubtful) || Number(!doubtful));
  $("#loupe").hidden = !cells.length;
  $("#keep-edits").ariaDisabled = !checked;
}
