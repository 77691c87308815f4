// The one message of both teaching pages. It stands beside the field that it is about, or else by the buttons.

import { $ } from "../dom.js";
import { fields, form } from "./form.js";
import { say } from "./text.js";

const problem = $("#problem");
const home = new Comment();
problem.before(home);
let blamed = null;

/** The server quotes a setting's label, and speaks plainly of the table and the methods. */
function fieldNamedIn(message) {
  const named = [...form.querySelectorAll("input[type=text], select")]
    .map((field) => ({ field, at: message.indexOf(`“${field.labels[0].firstChild.data.trim()}”`) }))
    .filter(({ at }) => at >= 0)
    .toSorted((one, other) => one.at - other.at);
  if (/\btable\b/.test(message) && fields.table) return fields.table;
  return (named.find(({ field }) => field.value) ?? named[0])?.field;
}

/**
 * An empty message clears the last one. One that is `inSettings` goes to the field that it names,
 * or else to the one whose name is `edited`.
 */
export function showProblem(message, { inSettings = false, edited = "", beside = null } = {}) {
  blamed?.removeAttribute("aria-invalid");
  blamed?.removeAttribute("aria-errormessage");
  blamed = inSettings ? (fieldNamedIn(message) ?? form.querySelector(`[name="${edited}"]`)) : beside;
  const anchor = blamed ? (blamed.closest(".field, .methods") ?? blamed.form.querySelector("button")) : home;
  if (anchor.nextSibling !== problem) anchor.after(problem);
  say("#problem", message);
  if (blamed) {
    blamed.setAttribute("aria-invalid", "true");
    blamed.setAttribute("aria-errormessage", problem.id);
    blamed.closest("details")?.setAttribute("open", "");
    anchor.hidden = false;
  }
  if (message) problem.scrollIntoView({ block: "nearest" });
}
