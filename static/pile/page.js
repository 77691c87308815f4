// One page of a pile: plain data, which is stored as it is and never changed in place.
//
//   name, number, count   the file that it came from, and its place in that file
//   fileId, index         the stored file that holds it, and its place in that; a PDF is stored page by page
//   blocks, view          what was read, and the { crop, turn } in which it was. Boxes refer to the uncut page
//   record                what was read with a form; see record.js
//   aside                 edits and left-out boxes that the present blocks have no place for
//   first                 the first reading, while another view is on show

import { areaOf, intersection } from "../pictures/geometry.js";
import { isChecked, isSamePlace, renewed } from "./cells.js";

export function newPage(facts) {
  const unread = { view: { crop: null, turn: 0 }, blocks: [], aside: { edits: [], leftOut: [] } };
  return { number: 1, index: 1, ...unread, ...facts };
}

export const titleOf = ({ name, number, count }) => (count > 1 ? `${name}, page ${number}` : name);
export const cellsIn = (blocks) => blocks.flatMap((block) => block.rows.flat());
export const blocksOf = (page) => page.blocks.filter((block) => !block.leftOut);
const editsOf = (page) => [...cellsIn(page.blocks).filter(isChecked), ...page.aside.edits];

export function editCount(page) {
  return editsOf(page).length + Object.values(page.record?.cells ?? {}).filter(isChecked).length;
}

function withCells(blocks, change) {
  return blocks.map((block) => ({ ...block, rows: block.rows.map((row) => row.map(change)) }));
}

export function withBlock(page, index, change) {
  return { ...page, blocks: page.blocks.with(index, { ...page.blocks[index], ...change }) };
}

/** The server's own reading of the whole page. A later one, by a tuned model, leaves the tables' shapes alone. */
export function withServersReading(page, blocks) {
  if (!page.blocks.length) {
    const view = page.first ? page.view : { crop: null, turn: blocks[0]?.turned ?? 0 };
    return withView(page, view, blocks, page.first);
  }
  const fresh = cellsIn(blocks);
  const renew = (old) => {
    const heir = !isChecked(old) && fresh.find((cell) => isSamePlace(cell, old));
    return heir ? renewed(old, heir) : old;
  };
  return { ...page, blocks: withCells(page.blocks, renew) };
}

const overlap = (one, other) => areaOf(intersection(one, other)) > Math.min(areaOf(one), areaOf(other)) / 2;
const writtenBoxes = (cells) => cells.filter((cell) => cell.box && cell.text).map((cell) => cell.box);

/** Rows that lie where a part was left out stay out, even where they are now joined to another part. */
function withoutParts(block, boxes) {
  const parts = [];
  for (const row of block.rows) {
    const own = writtenBoxes(row);
    const outside = own.filter((box) => boxes.some((each) => overlap(box, each)));
    const leftOut = own.length ? outside.length > own.length / 2 : parts.at(-1)?.leftOut;
    if (!parts.length) parts.push({ ...block, rows: [] });
    const last = parts.at(-1);
    last.leftOut ??= leftOut;
    if (last.leftOut === leftOut) last.rows.push(row);
    else parts.push({ ...block, leftOut, rows: [row] });
  }
  return parts;
}

/** Edits and left-out parts move to the new cells in their places. The rest wait aside, for a view that has them. */
function withView(page, view, blocks, first) {
  const edits = new Set(editsOf(page).filter((cell) => cell.box));
  const inherit = (cell) => {
    const edited = edits.values().find((each) => isSamePlace(cell, each));
    return edits.delete(edited) ? { ...cell, edit: edited.edit } : cell;
  };
  const boxes = [...writtenBoxes(cellsIn(page.blocks.filter((block) => block.leftOut))), ...page.aside.leftOut];
  const next = withCells(blocks, inherit).flatMap((block) => withoutParts(block, boxes));
  const placed = writtenBoxes(cellsIn(next.filter((block) => block.leftOut)));
  const leftOut = boxes.filter((box) => !placed.some((each) => overlap(box, each)));
  return { ...page, view, first, blocks: next, mended: false, aside: { edits: [...edits], leftOut } };
}

export const isFirstView = ({ first, view: own }, { crop, turn }) => !crop && turn === (first?.view ?? own).turn;

/** The page as it was read after a person cropped or turned it. */
export function withNewView(page, view, blocks) {
  const unedited = (cell) => (cell.box ? { ...cell, edit: undefined } : cell);
  const own = withCells(page.blocks, unedited).map((block) => ({ ...block, leftOut: undefined }));
  return withView(page, view, blocks, page.first ?? { view: page.view, blocks: own, mended: page.mended });
}

export function withFirstView(page) {
  const { first } = page;
  return first ? { ...withView(page, first.view, first.blocks), mended: first.mended } : page;
}
