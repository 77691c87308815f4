// Formulas and messages, for both teaching pages.

import { $, html } from "../dom.js";

/** Sets what follows _ as a subscript and what follows ^ as a superscript. */
export const typeset = (formula) =>
  formula.split(/([_^](?:[a-z]+|\d+(?:,\d+)?))/).map((part, index) =>
    index % 2 ? html(part[0] === "_" ? "sub" : "sup", {}, part.slice(1)) : part,
  );

/** Shows a message, or hides its place if there is none. */
export function say(selector, message) {
  $(selector).hidden = !message;
  if ($(selector).textContent !== message) $(selector).textContent = message;
}
