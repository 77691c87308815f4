// Paints strokes on a canvas.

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
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = strokes.flat().map((point) => point[axis]);
    return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  });
  const size = Math.max(right - left, bottom - top) * 1.25 || 1;
  const context = canvas.getContext("2d");
  context.scale(canvas.width / size, canvas.width / size);
  context.translate((size - left - right) / 2, (size - top - bottom) / 2);
  paintStrokes(context, strokes, size / 18, colour);
  return canvas;
}
