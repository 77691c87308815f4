// The settings form, and its mirror in the page's address.

import { $ } from "../dom.js";

const form = $("#settings");
const fields = form.elements;
const NUMBERS = ["hidden", "rate", "epochs", "seed"];
export const presetButtons = [...document.querySelectorAll(".presets button")];

/** As the server takes them. An empty field is left out. */
export function settings() {
  const numbers = NUMBERS.filter((name) => fields[name].value).map((name) => [name, Number(fields[name].value)]);
  const choice = fields.preset.value
    ? { preset: fields.preset.value }
    : { task: fields.task.value, methods: new FormData(form).getAll("methods") };
  return { ...choice, ...Object.fromEntries(numbers) };
}

/** Names that the form does not offer are dropped. */
export function fillForm(values) {
  const preset = presetButtons.find((button) => button.value === values.preset);
  const { task, methods } = preset?.dataset ?? values;
  form.reset();
  fields.preset.value = preset?.value ?? "";
  for (const option of fields.task.options) if (option.value === task) option.selected = true;
  if (methods !== undefined) for (const box of fields.methods) box.checked = methods.split(",").includes(box.value);
  for (const name of NUMBERS) fields[name].value = values[name] ?? "";
}

export function publishSettings() {
  history.replaceState(null, "", `?${new URLSearchParams(settings())}`.replaceAll("%2C", ","));
  for (const button of presetButtons) button.ariaPressed = button.value === fields.preset.value;
  $("#story").textContent = $('.presets [aria-pressed="true"]')?.dataset.story ?? "";
}

/** An empty field shows the value that the methods bring themselves. */
export function showDefaults(plan) {
  for (const name of NUMBERS) {
    const values = [...new Set(plan.map((run) => run[name]))];
    fields[name].placeholder = values.length > 1 ? "varies" : (values[0] ?? "");
  }
}

export function onEdit(react) {
  form.oninput = ({ target }) => {
    // A preset survives a change of its numbers, which is how one explores it.
    if (!NUMBERS.includes(target.name)) fields.preset.value = "";
    react();
  };
}

fillForm(Object.fromEntries(new URLSearchParams(location.search)));
