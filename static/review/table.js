// A page's blocks as tables, with a text field for each cell.

import { $, html } from "../dom.js";
import { stateOf, textOf } from "./sheet.js";

const NARROWEST = 3; // characters
let fields = new Map(); // by cell
let places = new Map(); // by field: { cell, block, row, column }

export const placeOf = (field) => places.get(field);
export const fieldOf = (cell) => fields.get(cell);

const keyboard = () => ($("#letters").ariaPressed === "true" ? "text" : "decimal");

/** A phone's number pad is quick, but has no signs or letters. */
export function switchKeyboard() {
  $("#letters").ariaPressed = keyboard() === "decimal";
  for (const field of places.keys()) field.inputMode = keyboard();
}

export function showCell(cell) {
  const field = fields.get(cell);
  if (field.value !== textOf(cell)) field.value = textOf(cell);
  field.className = stateOf(cell);
  field.ariaInvalid = stateOf(cell) === "doubtful";
  field.style.minWidth = `${Math.max(NARROWEST, field.value.length) + 2}ch`;
}

function cellField(place) {
  const field = html("input", {
    type: "text",
    size: 1,
    autocomplete: "off",
    spellcheck: false,
    enterkeyhint: "go",
    inputmode: keyboard(),
    "aria-label": `Row ${place.row + 1}, column ${place.column + 1}`,
  });
  fields.set(place.cell, field);
  places.set(field, place);
  showCell(place.cell);
  return html("td", {}, field);
}

function blockTable(block, index, blocks, copyBlock) {
  const name = `${block.kind === "table" ? "Table" : "Lines"}${blocks.length > 1 ? `, part ${index + 1}` : ""}`;
  const rows = block.rows.map((cells, row) =>
    html("tr", {}, ...cells.map((cell, column) => cellField({ cell, block, row, column }))),
  );
  const table = html("table", { "aria-label": name }, html("tbody", {}, ...rows));
  table.style.setProperty("--columns", Math.max(...block.rows.map((cells) => cells.length)));
  if (blocks.length === 1) return table;
  const button = html("button", { "aria-label": `Copy only ${name.toLowerCase()}` }, "Copy only this");
  button.onclick = () => copyBlock(block);
  table.prepend(html("caption", {}, name, button));
  return table;
}

export function showTables(blocks, copyBlock) {
  [fields, places] = [new Map(), new Map()];
  $("#tables").replaceChildren(...blocks.map((block, index) => blockTable(block, index, blocks, copyBlock)));
  $("#nothing-read").hidden = blocks.length > 0;
}

/** The cell that lies some rows down and columns across. Rows run on from one block into the next. */
export function neighbour(blocks, { block, row, column }, down, across) {
  const rows = blocks.flatMap((each) => each.rows);
  const cells = rows[rows.indexOf(block.rows[row]) + down];
  return across ? cells?.[column + across] : (cells?.[column] ?? cells?.at(-1));
}
