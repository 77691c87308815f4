// A sentence at the foot of the window, for news that has no place of its own on the page.

import { $ } from "./dom.js";

const SHOWN_FOR = 8000; // milliseconds
let timer;

export function notify(message) {
  $("#notice").textContent = message;
  clearTimeout(timer);
  if (message) timer = setTimeout(notify, SHOWN_FOR, "");
}
