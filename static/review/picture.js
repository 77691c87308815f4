// The page's picture, cropped and turned, with a box around each cell.

import { $, svg } from "../dom.js";
import { cut, wholeOf } from "../pictures/cutting.js";
import { movedPoint } from "../pictures/geometry.js";
import { cellsOf, stateOf } from "./sheet.js";

const LONGEST_SIDE = 1600; // pixels on show
let toCanvas = new DOMMatrix();
let frames = new Map(); // by cell

export const toPage = (point) => movedPoint(toCanvas.inverse(), point);

/** With no picture, as while one loads, shows nothing. */
export function showPicture(picture, { crop, turn }) {
  $("#view").hidden = !picture;
  if (!picture) return;
  const box = crop ?? wholeOf(picture);
  const { canvas, matrix } = cut(picture, box, turn, LONGEST_SIDE / Math.max(box[2], box[3]));
  toCanvas = matrix;
  $("#view canvas").replaceWith(canvas);
  $("#view").style.setProperty("--aspect", canvas.width / canvas.height);
  $("#view svg").setAttribute("viewBox", `0 0 ${canvas.width} ${canvas.height}`);
  $("#frames").setAttribute("transform", matrix);
}

function frame(cell) {
  const [x, y, width, height] = cell.box;
  return svg("rect", { x, y, width, height, class: stateOf(cell) });
}

export function showFrames(page) {
  frames = new Map(cellsOf(page).map((cell) => [cell, frame(cell)]));
  $("#frames").replaceChildren(...frames.values());
}

export function markFrame(cell, isCurrent) {
  frames.get(cell)?.setAttribute("class", stateOf(cell) + (isCurrent ? " current" : ""));
}
