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

addEventListener("keydown", (event) => {
  // Many keyboards make [ and ] with AltGr, which arrives as Ctrl and Alt.
  const control = (event.ctrlKey || event.metaKey) && !event.altKey;
  const action = SHORTCUTS[(control ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : "") + event.key.toLowerCase()];
  if (!action || event.target.matches("select")) return;
  event.preventDefault();
  action();
});
