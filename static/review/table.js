// A page's spots as tables, with a text field for each. They are built anew only when their shape changes.

import { $, html } from "../dom.js";
import { isSamePlace, isWord } from "../pile/cells.js";
import { showCrop } from "./crops.js";
import { newField, showInField } from "./fields.js";

const NARROWEST = 3; // characters
let shape = "";
let fields = new Map(); // by key
let spots = new Map(); // by field

export const spotIn = (field) => spots.get(field);
export const fieldOf = (spot) => fields.get(spot?.key);

function tableCell({ key }) {
  fields.set(key, newField());
  return html("td", {}, html("span", { class: "crop", "aria-hidden": true }), fields.get(key));
}

/** Around a table there is often other writing, or a pattern that looks like it. */
function caption({ leftOut }, part, name, { onCopy, onLeaveOut }) {
  const button = (words, onclick) =>
    Object.assign(html("button", { class: "small", "aria-label": `${words}: ${name}` }, words), { onclick });
  const toggle = button(leftOut ? "Put back" : "Leave out", () => {
    onLeaveOut(part);
    $("#tables").children[part].querySelector("button").focus(); // this button's successor
  });
  return html("caption", {}, name, toggle, leftOut ? "" : button("Copy alone", () => onCopy(part)));
}

function blockTables(blocks, all, actions) {
  return blocks.map((block, part) => {
    const isAlone = blocks.length === 1 && !block.leftOut;
    const name = `${block.kind === "table" ? "Table" : "Lines"}${isAlone ? "" : `, part ${part + 1}`}`;
    const rows = Map.groupBy(
      all.filter((spot) => spot.part === part),
      ({ row }) => row,
    );
    const body = html("tbody", {}, ...rows.values().map((row) => html("tr", {}, ...row.map(tableCell))));
    const table = html("table", { "aria-label": name }, isAlone ? "" : caption(block, part, name, actions), body);
    table.style.setProperty("--columns", Math.max(...block.rows.map((cells) => cells.length)));
    return table;
  });
}

function formTable(all) {
  const rows = all.map((spot) => html("tr", {}, html("th", { scope: "row" }, spot.label), tableCell(spot)));
  return html("table", { "aria-label": "Fields", class: "of-form" }, html("tbody", {}, ...rows));
}

function fill(spot) {
  const field = fieldOf(spot);
  const isSame = spots.get(field)?.cell === spot.cell;
  spots.set(field, spot);
  if (isSame) return;
  showInField(field, spot);
  field.style.minWidth = `${(isWord(spot.cell) ? 7 : Math.max(NARROWEST, field.value.length)) + 2}ch`;
  showCrop(field.previousSibling, isWord(spot.cell) ? spot : null, 72);
}

export function showTables(page, all, actions) {
  const next = JSON.stringify([all.map(({ key, label }) => key + label), page.blocks.map(({ leftOut }) => leftOut)]);
  const field = document.activeElement;
  const [typedIn, caret] = [spotIn(field), [field.selectionStart, field.selectionEnd]];
  if (next !== shape) {
    [shape, fields, spots] = [next, new Map(), new Map()];
    $("#tables").replaceChildren(...(all[0]?.field ? [formTable(all)] : blockTables(page.blocks, all, actions)));
  }
  all.forEach(fill);
  if (typedIn?.page.id !== page.id) return;
  // A new reading may arrive in the middle of a number. The typing goes on in the cell that has taken its place.
  const heir = fieldOf(all.find(({ cell }) => isSamePlace(cell, typedIn.cell)) ?? typedIn);
  if (!heir || heir === field) return;
  heir.focus();
  if (typedIn.cell.edit === heir.value) heir.setSelectionRange(...caret);
}

/** The field that lies some rows down and columns across. Rows run on from one table into the next. */
export function neighbour(field, down, across) {
  const rows = [...$("#tables").querySelectorAll("tr")];
  const fieldsIn = (row) => [...(row?.querySelectorAll("input") ?? [])];
  const column = fieldsIn(field.closest("tr")).indexOf(field);
  const others = fieldsIn(rows[rows.indexOf(field.closest("tr")) + down]);
  return across ? others[column + across] : (others[column] ?? others.at(-1));
}
