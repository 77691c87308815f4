// The keys of the table, which follow a spreadsheet's.

import { $ } from "../dom.js";
import { placeOf, switchKeyboard } from "./table.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Left and right move the caret, and leave the cell only from its edge or while all of it is selected. */
function leavesCell({ key, target: { selectionStart, selectionEnd, value } }) {
  if (key === "ArrowLeft") return selectionStart === 0;
  return key !== "ArrowRight" || selectionEnd === value.length;
}

export function followTyping({ onSelect, onEdit, onAccept, onBack, onStep }) {
  const tables = $("#tables");
  let editOnArrival;

  tables.addEventListener("focusin", ({ target }) => {
    if (!placeOf(target)) return;
    editOnArrival = placeOf(target).cell.edit;
    target.select(); // so that typing replaces the text
    onSelect(placeOf(target));
  });

  // A first click selects the whole cell too; a second one places the caret.
  tables.addEventListener("mousedown", (event) => {
    if (!placeOf(event.target) || event.target === document.activeElement) return;
    event.preventDefault();
    event.target.focus();
  });

  tables.addEventListener("input", ({ target }) => onEdit(target.value));

  tables.addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    if (!placeOf(target) || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === "Enter" && event.repeat) return; // a held key would accept cells that nobody has seen
    if (key === "Enter") (shiftKey ? onBack : onAccept)();
    else if (key === "Escape" && placeOf(target).cell.edit === editOnArrival) $("#copy-sheet").focus();
    else if (key === "Escape") onEdit(editOnArrival);
    else if (key in STEPS && !shiftKey && leavesCell(event)) onStep(...STEPS[key]);
    else return;
    event.preventDefault();
  });

  // These buttons leave the focus in the cell, so that a phone's keyboard stays up.
  $("#next").onmousedown = $("#letters").onmousedown = (event) => event.preventDefault();
  $("#next").onclick = onAccept;
  $("#letters").onclick = switchKeyboard;
}
