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

/** Around a table there is often other writing, or a pattern that looks like it. */
function caption(block, index, name, { onCopy, onLeaveOut }) {
  const button = (words, onclick) =>
    Object.assign(html("button", { "aria-label": `${words}: ${name}` }, words), { onclick });
  const toggle = button(block.leftOut ? "Put back" : "Leave out", () => {
    onLeaveOut(block);
    $("#tables").children[index].querySelector("button").focus(); // this button's successor
  });
  return html("caption", {}, name, toggle, block.leftOut ? "" : button("Copy alone", () => onCopy(block)));
}

function blockTable(block, index, isAlone, actions) {
  const name = `${block.kind === "table" ? "Table" : "Lines"}${isAlone ? "" : `, part ${index + 1}`}`;
  const rows = (block.leftOut ? [] : block.rows).map((cells, row) =>
    html("tr", {}, ...cells.map((cell, column) => cellField({ cell, block, row, column }))),
  );
  const heading = isAlone ? "" : caption(block, index, name, actions);
  const table = html("table", { "aria-label": name }, heading, html("tbody", {}, ...rows));
  table.style.setProperty("--columns", Math.max(...block.rows.map((cells) => cells.length)));
  return table;
}

export function showTables(blocks, actions) {
  [fields, places] = [new Map(), new Map()];
  const tables = blocks.map((block, index) => blockTable(block, index, blocks.length === 1, actions));
  $("#tables").replaceChildren(...tables);
  $("#nothing-read").hidden = blocks.length > 0;
}

/** The cell that lies some rows down and columns across. Rows run on from one block into the next. */
export function neighbour(blocks, { block, row, column }, down, across) {
  const rows = blocks.flatMap((each) => each.rows);
  const cells = rows[rows.indexOf(block.rows[row]) + down];
  return across ? cells?.[column + across] : (cells?.[column] ?? cells?.at(-1));
}
