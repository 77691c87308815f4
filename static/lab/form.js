// The settings form of both teaching pages, and its mirror in the address.
// Values stay text: the server reads them, and says what is wrong with them.

import { $ } from "../dom.js";

export const form = $("#settings");
export const fields = form.elements;
let typingIn = null;

export const addressed = () => Object.fromEntries(new URLSearchParams(location.search));

/** An empty field is left out, and the ticked boxes of one name are joined. */
export function formValues() {
  const data = new FormData(form);
  const values = [...new Set(data.keys())].map((name) => [name, data.getAll(name).join(",").trim()]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

/** Sets one field, and returns the values that it cannot hold. */
function fill(name, value) {
  const field = fields.namedItem(name);
  if (field instanceof RadioNodeList) {
    const wanted = value.split(",").filter(Boolean);
    for (const box of field) box.checked = wanted.includes(box.value);
    return wanted.filter((each) => ![...field].some((box) => box.value === each));
  }
  const isOffered = field?.options ? [...field.options].some((option) => option.value === value) : field?.type !== "hidden";
  if (field?.name !== name || !isOffered) return [value];
  field.value = value;
  if (value) field.closest("details")?.setAttribute("open", "");
  return [];
}

/** Starts from the defaults. Returns a sentence about whatever the form has no place for. */
export function fillForm(values) {
  form.reset();
  typingIn = null;
  const left = Object.entries(values).flatMap(([name, value]) => fill(name, value).map((each) => `${name}=${each}`));
  return left.length ? `This page does not know ${left.join(", ")} from the link, and has left that out.` : "";
}

/** Offers the settings that some method uses. An empty field shows the value that the methods bring. */
export function showDefaults(settingsOfMethods) {
  for (const box of form.querySelectorAll("[data-setting]")) {
    const field = fields[box.dataset.setting];
    const values = [...new Set(settingsOfMethods.map((settings) => settings[field.name]))].filter((each) => each !== undefined);
    const usual = values.length > 1 ? "varies" : (values[0] ?? "not used");
    if (box.closest("details")) box.hidden = !values.length && !field.value && field !== document.activeElement;
    if (field.options) field.options[0].textContent = field.value ? "default" : usual;
    else field.placeholder = usual;
  }
}

/** A new entry in the history lets Back return to the settings before it. */
export function publish(values, isNewEntry) {
  const query = `?${new URLSearchParams(values)}`.replaceAll("%2C", ",");
  if (query !== location.search) history[isNewEntry ? "pushState" : "replaceState"](null, "", query);
}

/** Calls `react` with the field's name, and whether the edit is a new one: typing on in a field is not. */
export function onEdit(react) {
  form.oninput = ({ target }) => {
    const isNew = target !== typingIn;
    typingIn = ["text", "textarea"].includes(target.type) ? target : null;
    react(target.name, isNew);
  };
}
