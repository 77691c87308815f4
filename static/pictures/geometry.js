// Boxes are [x, y, width, height], and points are [x, y].

export const centreOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];
export const areaOf = ([, , width, height]) => width * height;
export const grown = ([x, y, width, height], by) => [x - by, y - by, width + 2 * by, height + 2 * by];

export function contains([left, top, width, height], [x, y]) {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

export function boxAround(points) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  });
  return [left, top, right - left, bottom - top];
}

export function intersection(one, other) {
  const [x, y] = [0, 1].map((axis) => Math.max(one[axis], other[axis]));
  const [right, bottom] = [0, 1].map((axis) => Math.min(one[axis] + one[axis + 2], other[axis] + other[axis + 2]));
  return [x, y, Math.max(right - x, 0), Math.max(bottom - y, 0)];
}

export function movedPoint(matrix, [x, y]) {
  const moved = matrix.transformPoint({ x, y });
  return [moved.x, moved.y];
}

/** For a matrix that turns by right angles only. */
export function movedBox(matrix, [x, y, width, height]) {
  return boxAround([movedPoint(matrix, [x, y]), movedPoint(matrix, [x + width, y + height])]);
}

/** Of the items whose box holds the point, the one whose centre is nearest. */
export function itemAt(items, point, boxOf = (item) => item.box) {
  const distance = (item) => Math.hypot(...centreOf(boxOf(item)).map((value, axis) => value - point[axis]));
  return items.filter((item) => contains(boxOf(item), point)).sort((a, b) => distance(a) - distance(b))[0];
}

/** Clockwise from the top left. */
export function cornersOf([x, y, width, height]) {
  return [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
}
