// Changes to a table's shape. Each takes its rows and a place { row, column }, and gives new rows.
// A change to columns is the same change to rows, on the table turned over its diagonal.

import { boxAround, cornersOf } from "../pictures/geometry.js";
import { EMPTY, isChecked, isDoubtful, textOf } from "./cells.js";

const filled = (length, make) => Array.from({ length }, (_, index) => make(index));
const widthOf = (rows) => Math.max(...rows.map((row) => row.length));
const isBlank = (cell) => !textOf(cell) && !isDoubtful(cell);

function padded(rows, height = 0, width = 0) {
  const columns = Math.max(widthOf(rows), width);
  return filled(Math.max(rows.length, height), (row) => filled(columns, (column) => rows[row]?.[column] ?? EMPTY));
}

const transposed = (rows) => filled(widthOf(rows), (column) => rows.map((row) => row[column] ?? EMPTY));

function onColumns(change) {
  return (rows, { row, column }, turn) =>
    transposed(change(transposed(rows), { row: column, column: row }, (turn + 90) % 360));
}

/** The upper and the lower half of a box, on a page that `turn` sets upright. */
function halves(box, turn) {
  if (!box) return [null, null];
  const axis = turn % 180 ? 0 : 1;
  const first = box.with(axis + 2, box[axis + 2] / 2);
  const both = [first, first.with(axis, box[axis] + box[axis + 2] / 2)];
  return turn < 180 ? both : both.toReversed();
}

/** The text parts at its first space. Nobody has read the halves, so they are doubtful unless they were typed. */
function split(cell, turn) {
  const [head, ...tail] = textOf(cell).trim().split(/\s+/);
  return halves(cell.box, turn).map((box, half) => {
    const text = half ? tail.join(" ") : head;
    return { ...EMPTY, box, text, doubtful: !isBlank(cell), edit: isChecked(cell) && text ? text : undefined };
  });
}

function joined(one, other) {
  const corners = [one, other].flatMap((cell) => (cell.box ? cornersOf(cell.box) : []));
  const box = corners.length ? boxAround(corners) : null;
  if (isBlank(one) || isBlank(other)) return { ...(isBlank(one) ? other : one), box };
  const text = `${textOf(one)} ${textOf(other)}`;
  return { ...EMPTY, box, text, doubtful: true, edit: isChecked(one) && isChecked(other) ? text : undefined };
}

const insertAbove = (rows, { row }) => padded(rows.toSpliced(row, 0, []));
const insertBelow = (rows, { row }) => padded(rows.toSpliced(row + 1, 0, []));
const remove = (rows, { row }) => (rows.length > 1 ? rows.toSpliced(row, 1) : [[EMPTY]]);

function splitRow(rows, { row }, turn) {
  return padded(rows.toSpliced(row, 1, ...transposed(rows[row].map((cell) => split(cell, turn)))));
}

function joinWithNext(rows, { row }) {
  const [upper, lower] = padded(rows).slice(row);
  return lower
    ? rows.toSpliced(
        row,
        2,
        upper.map((cell, column) => joined(cell, lower[column])),
      )
    : rows;
}

/** The table grows only where something would fall off its edge. */
function shiftRight(rows, { row, column }) {
  const cells = rows[row].toSpliced(column, 0, EMPTY);
  return padded(rows.with(row, isBlank(cells.at(-1)) ? cells.slice(0, -1) : cells));
}

const shiftLeft = (rows, { row, column }) => padded(rows.with(row, [...rows[row].toSpliced(column, 1), EMPTY]));

export const MENDS = {
  insertRowAbove: insertAbove,
  insertRowBelow: insertBelow,
  deleteRow: remove,
  splitRow,
  joinRows: joinWithNext,
  insertColumnLeft: onColumns(insertAbove),
  insertColumnRight: onColumns(insertBelow),
  deleteColumn: onColumns(remove),
  splitColumn: onColumns(splitRow),
  joinColumns: onColumns(joinWithNext),
  shiftRight,
  shiftLeft,
  shiftDown: onColumns(shiftRight),
  shiftUp: onColumns(shiftLeft),
};

/** Types a range over the cells from this place on. The table grows to hold it. */
export function pasted(rows, { row: top, column: left }, range) {
  return padded(rows, top + range.length, left + widthOf(range)).map((cells, row) =>
    cells.map((cell, column) => ({ ...cell, edit: range[row - top]?.[column - left] ?? cell.edit })),
  );
}

/** What a spreadsheet copies: tabs between cells, and quotation marks around one that holds a line break. */
export function rangeIn(text) {
  const rows = [[]];
  const lines = `${text.replace(/\r\n?/g, "\n").replace(/\n$/, "")}\n`;
  for (const [, quoted, plain, end] of lines.matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))([\t\n])/g)) {
    rows.at(-1).push((plain ?? quoted.replaceAll('""', '"')).replace(/\s+/g, " ").trim());
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}
