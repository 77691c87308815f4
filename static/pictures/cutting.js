// Cuts a part out of a picture, in the browser.

import { html } from "../dom.js";
import { grown, intersection, movedBox } from "./geometry.js";

const MARGIN = 0.2; // of the writing's height, left around a number that is cut out

export const jpegOf = (canvas) => new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.95));
export const wholeOf = ({ width, height }) => [0, 0, width, height];

/** The height of a box once it is turned. */
export const uprightHeight = (box, turn) => box[turn % 180 ? 2 : 3];

export function withMargin(picture, box, turn, share = MARGIN) {
  return intersection(grown(box, share * uprightHeight(box, turn)), wholeOf(picture));
}

/** The box as a canvas, turned clockwise and scaled, and the matrix from the picture's coordinates to its own. */
export function cut(picture, box, turn, scale) {
  const turning = new DOMMatrix().rotate(turn).scale(scale);
  const [left, top, width, height] = movedBox(turning, box);
  const matrix = new DOMMatrix().translate(-left, -top).multiply(turning);
  const canvas = html("canvas", { width: Math.floor(width) || 1, height: Math.floor(height) || 1 });
  const context = canvas.getContext("2d");
  context.setTransform(matrix);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture.image, ...wholeOf(picture));
  return { canvas, matrix };
}
