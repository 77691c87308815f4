// The training page's settings: the form, and the preset that lies under it.

import { $ } from "../dom.js";
import { fields, fillForm, formValues } from "./form.js";

export const presetButtons = [...document.querySelectorAll(".presets button")];

export const chosenPreset = () => presetButtons.find((button) => button.value === fields.preset.value);

/** As the address and the server take them. What a preset brings itself is left out. */
export function settings() {
  const { preset, task, methods = "", ...rest } = formValues();
  if (!preset) return { task, methods, ...rest };
  return methods === chosenPreset().dataset.methods ? { preset, ...rest } : { preset, methods, ...rest };
}

/** Returns a sentence about what was left out. */
export function setSettings({ preset: name, ...values }) {
  const preset = presetButtons.find((button) => button.value === name);
  const { task, methods } = preset?.dataset ?? {};
  const unknown = name && !preset ? { preset: name } : {};
  const leftOut = fillForm(preset ? { methods, ...values, task } : { ...values, ...unknown });
  fields.preset.value = preset?.value ?? "";
  return leftOut;
}

/** `added` has the server's sentence on each method that the preset does not bring. */
export function showPreset(added = []) {
  const preset = chosenPreset();
  for (const button of presetButtons) button.ariaPressed = button === preset;
  $("#story").textContent = preset ? [preset.dataset.story, ...added].join(" ") : "";
}
