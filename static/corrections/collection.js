// "Your corrections": look through, relabel, remove and download what was kept.

import { $, download, html } from "../dom.js";
import { paintFitted } from "../draw/ink.js";
import { isSamePlace } from "../pile/cells.js";
import { askForPermanence, showPermanence } from "./permanence.js";
import { LABEL_RULE, labelFor, labelText } from "./samples.js";
import { erase, hasUnsaved, load, storedText, update } from "./store.js";

const UNSAVED = "The browser's storage is full or switched off. Your corrections stay here only until you close or " +
  "reload the tab, so download them first.";

const inkOf = ({ strokes, image }) => image ?? JSON.stringify(strokes);

/** After a crop or a turn, a cell has a slightly different picture, but still its `place` on its page. */
function without(samples, unwanted) {
  const inks = new Set(unwanted.map(inkOf));
  const onPage = Map.groupBy(unwanted.flatMap(({ place }) => place ?? []), ({ page }) => page);
  const isSameCell = ({ place }) => onPage.get(place?.page)?.some((other) => isSamePlace(place, other));
  return samples.filter((sample) => !inks.has(inkOf(sample)) && !isSameCell(sample));
}

/** The same ink is kept once, with its latest label. Throws if it is not stored. */
export function keep(added) {
  update((samples) => [...without(samples, added), ...added]);
  askForPermanence();
  show();
  if (hasUnsaved()) throw new Error(UNSAVED);
}

function report(problem) {
  $("#store-problem").hidden = !problem;
  $("#store-problem").textContent = problem;
}

/** Returns whether the change was made. */
function edit(change) {
  try {
    update(change);
    showCount();
    return true;
  } catch (error) {
    report(error.message);
    return false;
  }
}

function labelField(sample, name) {
  const field = html("input", { type: "text", size: 1, placeholder: "none", "aria-label": `Label of ${name}` });
  field.value = sample.label ?? "";
  field.onchange = () => {
    const text = labelText(field.value.trim() || "?");
    if (text) {
      const label = labelFor(text, String(sample.label ?? "?"));
      const relabelled = (each) => (inkOf(each) === inkOf(sample) ? { ...each, label } : each);
      if (edit((samples) => samples.map(relabelled))) sample.label = label;
    } else report(`That label was not kept. ${LABEL_RULE}`);
    field.value = sample.label ?? "";
  };
  return field;
}

/** A removed card stays in its place, so that no other slides under the pointer, and its button restores it. */
function removeButton(sample, index, name, field) {
  const button = html("button", { "aria-label": `Remove ${name}` }, "×");
  button.onclick = ({ detail: clicks }) => {
    const removing = !field.disabled;
    const put = (samples) => without(samples, [sample]).toSpliced(index, 0, ...(removing ? [] : [sample]));
    if (clicks > 1 || !edit(put)) return;
    field.disabled = button.parentNode.classList.toggle("removed", removing);
    button.textContent = removing ? "Undo" : "×";
    button.ariaLabel = removing ? `Undo the removal of ${name}` : `Remove ${name}`;
  };
  return button;
}

function card(sample, index) {
  const name = `correction ${index + 1}`;
  const picture = sample.strokes
    ? paintFitted(html("canvas", { width: 192, height: 192, "aria-hidden": true }), sample.strokes, "#3a76e2")
    : html("img", { src: sample.image, alt: "" });
  const field = labelField(sample, name);
  return html("li", {}, picture, field, removeButton(sample, index, name, field));
}

function showCount() {
  let [samples, problem] = [[], ""];
  try {
    samples = load();
  } catch (error) {
    problem = error.message;
  }
  report(problem || (hasUnsaved() ? UNSAVED : ""));
  $("#count").textContent = problem ? "unreadable" : samples.length || "";
  $("#download").disabled = $("#forget").disabled = !problem && !samples.length;
  return samples;
}

function show() {
  const samples = showCount();
  $("#samples").replaceChildren(...($("#collection").open ? samples.map(card) : []));
  showPermanence();
}

/** `exact` tells training that a label with no point, comma or space means that the ink has none. */
const asLine = (sample) => `${JSON.stringify({ ...sample, place: undefined, exact: true })}\n`;
export const asLines = (samples) => new Blob(samples.map(asLine));

$("#download").onclick = () => {
  try {
    download("corrections.jsonl", asLines(load()));
  } catch {
    download("corrections-unreadable.txt", new Blob([storedText()]));
  }
};

$("#forget").onclick = () => {
  if (!confirm("Remove all corrections from this browser? This cannot be undone.")) return;
  erase();
  $("#collection summary").focus();
  show();
};

$("#collection").ontoggle = show;
addEventListener("beforeunload", (event) => void (hasUnsaved() && event.preventDefault()));
addEventListener("storage", show); // another tab changed them
show();
