// A sheet under review: plain data, which is stored as it is.
//
// A page has the `blocks` on show, and the `view` ({ crop, turn }) in which they were read. Boxes and
// `turned` always refer to the file's own page. A cell that a person has typed in or accepted has an `edit`.
// A block that is `leftOut` is neither checked nor handed over.

import { areaOf, intersection } from "../pictures/geometry.js";

const SURE = 0.9; // a cell with less confidence is doubtful; a downloaded XLSX tints the same cells
const SAME_PLACE = 0.5; // the share of their joint area that two boxes of one cell have in common

export function newSheet(id, name, pageCount, blocks) {
  const pages = Array.from({ length: pageCount }, (_, index) => {
    const own = blocks.filter((block) => block.page === index + 1);
    const view = { crop: null, turn: own[0]?.turned ?? 0 };
    return { view, blocks: structuredClone(own), first: { view, blocks: own }, editsAside: [] };
  });
  return { id, name, added: Date.now(), pageIndex: 0, pages };
}

const cellsIn = (blocks) => blocks.flatMap((block) => block.rows.flat());
export const blocksOf = (page) => page.blocks.filter((block) => !block.leftOut);
export const cellsOf = (page) => cellsIn(blocksOf(page));
export const textOf = (cell) => cell.edit ?? cell.text;
export const isChecked = (cell) => cell.edit !== undefined;
export const isDoubtful = (cell) => !isChecked(cell) && (cell.confidence < SURE || cell.text.includes("?"));
export const stateOf = (cell) => (isChecked(cell) ? "checked" : isDoubtful(cell) ? "doubtful" : "sure");

const editsOf = (page) => [...cellsIn(page.blocks).filter(isChecked), ...page.editsAside];
export const editCount = (sheet) => sheet.pages.flatMap(editsOf).length;

/** The first doubtful cell after this one (or before it, for a step of -1), going round all the pages. */
export function nextDoubtful(sheet, cell, step) {
  const places = sheet.pages.flatMap((page, pageIndex) => cellsOf(page).map((each) => ({ pageIndex, cell: each })));
  if (step < 0) places.reverse();
  const here = places.findIndex((place) => place.cell === cell);
  const start = here >= 0 ? here + 1 : Math.max(places.findIndex((place) => place.pageIndex === sheet.pageIndex), 0);
  return [...places.slice(start), ...places.slice(0, start)].find((place) => isDoubtful(place.cell));
}

function isSamePlace(one, other) {
  const common = areaOf(intersection(one.box, other.box));
  return common > SAME_PLACE * (areaOf(one.box) + areaOf(other.box) - common);
}

/** Edits move to the new cells in their places. The rest wait aside, for a reading that has such a cell. */
export function replaceReading(page, { view, blocks }) {
  const edits = editsOf(page);
  Object.assign(page, { view, blocks: structuredClone(blocks), editsAside: [] });
  const cells = cellsOf(page);
  for (const edited of edits) {
    const heir = cells.find((cell) => !isChecked(cell) && isSamePlace(cell, edited));
    if (heir) heir.edit = edited.edit;
    else page.editsAside.push(edited);
  }
}

/** A block as the API has it, with the edits in place. */
export function asEdited({ kind, page, turned, box, rows }) {
  const plain = (cell) => ({ text: textOf(cell), confidence: isChecked(cell) ? 1 : cell.confidence, box: cell.box });
  return { kind, page, turned, box, rows: rows.map((row) => row.map(plain)) };
}
