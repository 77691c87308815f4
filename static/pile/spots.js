// A spot is a cell with its place, in a table or in a form: { key, page, cell, label, turn, tight }, and either
// `field` or { part, row, column }. Its key names the same place after an edit. A `tight` box needs a margin.

import { cellOf } from "./record.js";
import { withBlock } from "./page.js";

function spotsOfBlock(page, { kind, turned, rows, leftOut }, part) {
  return (leftOut ? [] : rows).flatMap((cells, row) =>
    cells.map((cell, column) => {
      const [key, label] = [`${page.id} ${part} ${row} ${column}`, `Row ${row + 1}, column ${column + 1}`];
      return { key, page, cell, label, turn: turned, tight: kind !== "table", part, row, column };
    }),
  );
}

function spotOfField(page, field) {
  const turn = page.record?.turn ?? 0;
  return {
    key: `${page.id} ${field.id}`,
    page,
    cell: cellOf(page, field),
    label: field.name,
    turn,
    tight: true,
    field,
  };
}

export function spotsOf(page, form) {
  if (form) return form.fields.map((field) => spotOfField(page, field));
  return page.blocks.flatMap((block, part) => spotsOfBlock(page, block, part));
}

/** The spot as it is now, if it still exists. */
export function spotNow(pile, spot) {
  const page = spot && pile.page(spot.page.id);
  return page && spotsOf(page, pile.about.form).find(({ key }) => key === spot.key);
}

export function withCell(page, { field, part, row, column }, cell) {
  if (field) return { ...page, record: { ...page.record, cells: { ...page.record?.cells, [field.id]: cell } } };
  const { rows } = page.blocks[part];
  return withBlock(page, part, { rows: rows.with(row, rows[row].with(column, cell)) });
}

/** Sets a spot's text, or with `undefined` takes its edit back. */
export function typeIn(pile, spot, edit) {
  const { page, cell } = spotNow(pile, spot);
  if (cell.edit !== edit) pile.perform("typing", { pages: [withCell(page, spot, { ...cell, edit })] }, spot.key);
}
