// "Your corrections": review, relabel, remove and download what was kept.

import { $, html } from "../dom.js";
import { paintFitted } from "./ink.js";
import { erase, load, storedText, update } from "./store.js";

const LABELS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, null];

const inkOf = ({ strokes, image }) => JSON.stringify(strokes ?? image);
const without = (sample) => (samples) => samples.filter((other) => inkOf(other) !== inkOf(sample));

/** The same ink is kept once, with its latest label. */
export function keep(sample) {
  update((samples) => [...without(sample)(samples), sample]);
  show();
}

function report(problem) {
  $("#store-problem").hidden = !problem;
  $("#store-problem").textContent = problem;
}

function edit(change) {
  try {
    update(change);
  } catch (error) {
    report(error.message);
  }
}

function card(sample, index) {
  const name = `correction ${index + 1}`;
  const picture = sample.strokes
    ? paintFitted(html("canvas", { width: 144, height: 144, "aria-hidden": true }), sample.strokes, "#3a76e2")
    : html("img", { src: sample.image, alt: "" });

  const options = LABELS.map((label) => new Option(label ?? "none", label, false, label === sample.label));
  const menu = html("select", { "aria-label": `Label of ${name}` }, ...options);
  menu.onchange = () => {
    const label = LABELS[menu.selectedIndex];
    edit((samples) => samples.map((each) => (inkOf(each) === inkOf(sample) ? { ...each, label } : each)));
  };

  const remove = html("button", { "aria-label": `Remove ${name}` }, "×");
  remove.onclick = () => {
    edit(without(sample));
    show();
    const buttons = [...$("#samples").querySelectorAll("button")];
    (buttons[index] ?? buttons.at(-1) ?? $("#collection summary")).focus();
  };
  return html("li", {}, picture, menu, remove);
}

function show() {
  let [samples, problem] = [[], ""];
  try {
    samples = load();
  } catch (error) {
    problem = error.message;
  }
  report(problem);
  $("#count").textContent = problem ? "unreadable" : samples.length || "";
  $("#samples").replaceChildren(...($("#collection").open ? samples.map(card) : []));
  $("#download").disabled = $("#forget").disabled = !problem && !samples.length;
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

$("#download").onclick = () => {
  try {
    download("corrections.jsonl", load().map((sample) => `${JSON.stringify(sample)}\n`).join(""));
  } catch {
    download("corrections-unreadable.txt", storedText());
  }
};

$("#forget").onclick = () => {
  if (confirm("Remove all corrections from this browser? This cannot be undone.")) erase();
  show();
};

$("#collection").ontoggle = show;
addEventListener("storage", show); // another tab changed them
show();
