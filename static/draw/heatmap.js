// Rows of numbers as a canvas with one pixel for each. Size is opacity, which suits light and dark.

import { html } from "../dom.js";

const POSITIVE = [58, 118, 226];
const NEGATIVE = [228, 118, 28];
const GREY = [128, 132, 142];

export const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9);

function painted(rows, colourOf) {
  const [width, height] = [rows[0].length, rows.length];
  const image = new ImageData(width, height);
  rows.flat().forEach((value, index) => image.data.set(colourOf(value), 4 * index));
  const canvas = html("canvas", { width, height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

/** A value as large as `full` has the full colour. */
export const heatmap = (rows, full) =>
  painted(rows, (value) => [...(value < 0 ? NEGATIVE : POSITIVE), (255 * Math.abs(value)) / full]);

export function overShadow(canvas, shadowRows) {
  const shadow = painted(shadowRows, (value) => [...GREY, 45 * value]);
  shadow.getContext("2d").drawImage(canvas, 0, 0);
  return shadow;
}

export function figure(canvas, description, caption) {
  Object.assign(canvas, { role: "img", ariaLabel: description });
  return html("figure", {}, canvas, caption ? html("figcaption", {}, caption) : "");
}
