// Keyboard shortcuts. Each works the control that it stands for.

import { $ } from "../dom.js";

const press = (selector) => () => $(selector).click();
const brush = (steps) => () => {
  $("#brush").stepUp(steps);
  $("#brush").dispatchEvent(new Event("input"));
};

const SHORTCUTS = {
  "ctrl+z": press("#undo"),
  "ctrl+shift+z": press("#redo"),
  "ctrl+y": press("#redo"),
  delete: press("#clear"),
  backspace: press("#clear"),
  escape: press("#clear"),
  "[": brush(-1),
  "]": brush(1),
};

/** On a Cyrillic or Greek layout, a shortcut goes by the Latin key in the same place. */
function latinKey({ key, code }) {
  if (!/^\p{Letter}$/u.test(key) || /\p{Script=Latin}/u.test(key)) return key.toLowerCase();
  return { BracketLeft: "[", BracketRight: "]" }[code] ?? code.replace("Key", "").toLowerCase();
}

addEventListener("keydown", (event) => {
  if ($("#home").hidden || event.target.matches("select, input[type=text]")) return;
  // Many keyboards make [ and ] with AltGr, which arrives as Ctrl and Alt.
  const control = (event.ctrlKey || event.metaKey) && !event.altKey;
  const action = SHORTCUTS[(control ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : "") + latinKey(event)];
  if (!action) return;
  event.preventDefault();
  action();
});
