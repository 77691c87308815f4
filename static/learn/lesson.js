// Where the learner is, and the server's working for that step. All of it is in the address.

import { addressed, fields, fillForm, formValues, publish } from "../lab/form.js";
import { $ } from "../dom.js";
import { post } from "../server.js";

export const START = { step: "1", stage: "0" };

/** What the form does not hold, as text. */
export const place = {};

let loaded = { request: "", view: null };
let loading = new AbortController();

export function offerTable() {
  $("#own").hidden = $("#own").disabled = fields.patterns.value !== "own";
}

/** Returns a sentence about what was left out. */
export function readAddress() {
  const { weights = "", step = START.step, stage = START.stage, pattern = "", selected = "", ...values } = addressed();
  Object.assign(place, { weights, step, stage, pattern, selected });
  const leftOut = fillForm(values.table ? { ...values, patterns: "own" } : values);
  offerTable();
  return leftOut;
}

export function writeAddress(isNewEntry = false) {
  const differing = Object.entries(place).filter(([name, value]) => value !== "" && String(value) !== START[name]);
  publish({ ...formValues(), ...Object.fromEntries(differing) }, isNewEntry);
}

/** Resolves to the view of a place, or to null if a later call has overtaken this one. */
export async function viewAt({ weights, step, pattern }) {
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  const body = { ...formValues(), weights, step: String(step), pattern: String(pattern || 1) };
  const request = JSON.stringify(body);
  try {
    if (request !== loaded.request) loaded = { request, view: await (await post("learn/step", body, signal)).json() };
    return signal.aborted ? null : loaded.view;
  } catch (error) {
    if (signal.aborted) return null;
    throw error;
  }
}
