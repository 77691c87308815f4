// Paints strokes on a canvas.

import { boxAround, centreOf } from "../pictures/geometry.js";

export function paintStrokes(context, strokes, width, colour) {
  Object.assign(context, { lineWidth: width, strokeStyle: colour, lineCap: "round", lineJoin: "round" });
  context.beginPath();
  for (const stroke of strokes) {
    // A line of no length is not painted, and a tap must leave a dot.
    context.moveTo(stroke[0][0] - width / 1000, stroke[0][1]);
    for (const point of stroke) context.lineTo(...point);
  }
  context.stroke();
}

/** Paints strokes of any place and size in the middle of a square canvas. */
export function paintFitted(canvas, strokes, colour) {
  const box = boxAround(strokes.flat());
  const size = Math.max(box[2], box[3]) * 1.25 || 1;
  const context = canvas.getContext("2d");
  context.scale(canvas.width / size, canvas.width / size);
  context.translate(...centreOf(box).map((middle) => size / 2 - middle));
  paintStrokes(context, strokes, size / 24, colour);
  return canvas;
}
