// The page's request as a command for a POSIX shell.

import { boxAround } from "../pictures/geometry.js";

const TOLERANCE = 0.015; // of a stroke's size, by which its short form may stray from it

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function distanceToSegment([x, y], [fromX, fromY], [toX, toY]) {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const along = Math.min(Math.max(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return Math.hypot(x - fromX - along * dx, y - fromY - along * dy);
}

/** The Douglas–Peucker algorithm: keep the point that strays furthest, and do the same on either side. */
function corners(points, tolerance) {
  if (points.length < 3) return points;
  const distances = points.map((point) => distanceToSegment(point, points[0], points.at(-1)));
  const furthest = distances.reduce((best, distance, index) => (distance > distances[best] ? index : best), 0);
  if (distances[furthest] <= tolerance) return [points[0], points.at(-1)];
  const [before, after] = [points.slice(0, furthest + 1), points.slice(furthest)];
  return [...corners(before, tolerance).slice(0, -1), ...corners(after, tolerance)];
}

function shortened(stroke) {
  const [, , width, height] = boxAround(stroke);
  return corners(stroke, Math.max(1, TOLERANCE * Math.max(width, height))).map((point) => point.map(Math.round));
}

export function curlCommand({ strokes, file }) {
  const [type, body] = file
    ? ["application/octet-stream", `@./${file.name}`]
    : ["application/json", JSON.stringify({ strokes: strokes.map(shortened) })];
  const url = new URL("read", location.href).href;
  return `curl ${quoted(url)} -H 'Content-Type: ${type}' --data-binary ${quoted(body)}`;
}
