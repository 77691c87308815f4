// A pile as the API's exports take it, and as rows of text for the clipboard.

import { EMPTY, asEdited } from "./cells.js";
import { written } from "./decimals.js";
import { blocksOf } from "./page.js";
import { stateOfPage } from "./queue.js";
import { asEditedRecord, cellOf } from "./record.js";
import { isNumeric, valueOf } from "./values.js";

const plain = (text) => ({ ...EMPTY, text: String(text) });
const GAP = {
  kind: "lines",
  turned: 0,
  box: [0, 0, 0, 0],
  rows: [[{ ...EMPTY, text: "?", confidence: 0, doubtful: true }]],
};

export function asEditedBlock({ kind, turned, box, rows }, page = 1, lead = []) {
  return { kind, page, turned, box, rows: rows.map((row) => [...lead, ...row].map(asEdited)) };
}

/** With several files, each row starts with its file and page. A page that was not read is a `?`. */
export function blocksToExport({ pages, about }) {
  const isOneFile = pages.every(({ order }) => order === pages[0].order);
  return pages.flatMap((page) => {
    const isMissing = !page.blocks.length && stateOfPage(page, about) !== "read";
    const blocks = isMissing ? [GAP] : blocksOf(page);
    if (isOneFile) return blocks.map((block) => asEditedBlock(block, page.number));
    const shown = blocks.length ? blocks : [{ ...GAP, rows: [[]] }];
    // As tables, since text has only spaces between the cells of a line, and a file's name may have some too.
    return shown.map((block) =>
      asEditedBlock({ ...block, kind: "table" }, page.number, [page.name, page.number].map(plain)),
    );
  });
}

export function recordsToExport({ pages, about }) {
  const whyUnread = (page) => (stateOfPage(page, about) === "failed" && page.problem.code) || "not_read";
  const records = pages.map((page) => asEditedRecord(page, about.form, whyUnread(page)));
  return { fields: about.form.fields.map(({ name }) => name), records };
}

/** The mark that was chosen, or else the one that most of a form's decimals are written with. */
export function markOfRecords({ pages, about: { form, mark = "own" } }) {
  if (mark !== "own") return mark;
  const decimals = form.fields.filter(({ kind }) => kind === "decimal");
  const texts = pages.flatMap((page) => decimals.map((field) => asEdited(cellOf(page, field)).text));
  const count = (pattern) => texts.filter((text) => pattern.test(text)).length;
  return count(/,\d+$/) > count(/\.\d+$/) ? "comma" : "point";
}

/** One table, with a heading and a row for each page. */
export function recordsAsBlock({ pages, about }) {
  const [{ form }, mark] = [about, markOfRecords({ pages, about })];
  function valueIn(page, field) {
    const { text } = asEdited(cellOf(page, field));
    const number = isNumeric(field) && valueOf(text, field.kind);
    return number ? written(number).replace(".", mark === "comma" ? "," : ".") : text;
  }
  const rows = pages.map((page) => [page.name, page.number, ...form.fields.map((field) => valueIn(page, field))]);
  return {
    kind: "table",
    rows: [["file", "page", ...form.fields.map(({ name }) => name)], ...rows].map((row) => row.map(plain)),
  };
}
