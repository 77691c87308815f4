// The form's checks. A new one is typed, or built by picking its fields on the picture.

import { $, html } from "../../dom.js";
import { inCheck } from "../../pile/checks.js";
import { problemWithCheck } from "../../pile/form.js";
import { showProblem, write } from "../workspace.js";
import { draft, revise } from "./draft.js";

const text = $("#check-text");
export const isBuildingCheck = () => !$("#check-builder").hidden;

function item(check, index) {
  const remove = html("button", { class: "link", "aria-label": `Remove the check ${check}` }, "×");
  remove.onclick = () => {
    revise("the removal of a check", { ...draft(), checks: draft().checks.toSpliced(index, 1) });
    $("#new-check").focus();
  };
  return html("li", { class: "row apart" }, html("code", {}, check), remove);
}

export function showChecks() {
  const { fields, checks } = draft();
  $("#checks").hidden = !fields.length && !checks.length;
  const shown = [...$("#check-list").querySelectorAll("code")].map((code) => code.textContent);
  if (JSON.stringify(shown) !== JSON.stringify(checks)) $("#check-list").replaceChildren(...checks.map(item));
  const why = checks.length ? "" : "If a field is the sum of others, a check finds misread digits and wrong sums.";
  write(
    $("#check-help"),
    isBuildingCheck() ? "Click the total on the page, then each of its parts. Or type the check." : why,
  );
}

export function setBuilding(on) {
  $("#check-builder").hidden = !on;
  text.value = "";
  showProblem($("#check-problem"), "");
}

function append(words) {
  text.value = `${text.value.trim()} ${words}`.trim();
}

/** Between two fields that are picked in a row comes the sign that a sum would have. */
export function pickForCheck({ name }) {
  if (!/(^|[-+*=(])\s*$/.test(text.value)) append(text.value.includes("=") ? "+" : "=");
  append(inCheck(name));
}

function toggle(on) {
  setBuilding(on);
  showChecks();
  (on ? text : $("#new-check")).focus();
}

function add() {
  const problem = problemWithCheck(text.value, draft().fields);
  showProblem($("#check-problem"), problem);
  if (problem) return;
  revise("adding a check", { ...draft(), checks: [...new Set([...draft().checks, text.value.trim()])] });
  toggle(false);
}

$("#new-check").onclick = () => toggle(true);
$("#cancel-check").onclick = () => toggle(false);
$("#add-check").onclick = add;
$("#check-signs").onclick = ({ target }) => target.value && append(target.value);
text.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // or the key would press the button that gains the focus
  add();
};
