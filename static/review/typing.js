// The keys of the table, which follow a spreadsheet's.

import { $ } from "../dom.js";
import { rangeIn } from "../pile/mending.js";
import { neighbour, spotIn } from "./table.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Left and right move the caret, and leave the cell only from its edge or while all of it is selected. */
function leavesCell({ key, target: { selectionStart, selectionEnd, value } }) {
  if (key === "ArrowLeft") return selectionStart === 0;
  return key !== "ArrowRight" || selectionEnd === value.length;
}

export function followTyping({ onSelect, onEdit, onAccept, onBack, onPaste }) {
  const tables = $("#tables");
  let editOnArrival;

  tables.addEventListener("focusin", ({ target }) => {
    if (!spotIn(target)) return;
    editOnArrival = spotIn(target).cell.edit;
    onSelect(spotIn(target));
  });

  tables.addEventListener("input", ({ target }) => onEdit(target.value));

  tables.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (!spotIn(event.target) || !/[\t\n]/.test(text)) return;
    event.preventDefault();
    onPaste(rangeIn(text));
  });

  tables.addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    if (!spotIn(target) || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === "Enter" && event.repeat) return; // a held key would accept cells that nobody has seen
    if (key === "Enter") (shiftKey ? onBack : onAccept)();
    else if (key === "Escape" && spotIn(target).cell.edit === editOnArrival) $("#copy-sheet").focus();
    else if (key === "Escape") onEdit(editOnArrival);
    else if (key in STEPS && !shiftKey && leavesCell(event)) neighbour(target, ...STEPS[key])?.focus();
    else return;
    event.preventDefault();
  });
}
