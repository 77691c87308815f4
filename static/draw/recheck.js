// Has the server's model read each kept correction, and names those that it reads otherwise.

import { load } from "../corrections/store.js";
import { $, counted, html } from "../dom.js";
import { postForJson } from "../server.js";

let isChecking = false;

const fileOf = (url) => new Blob([Uint8Array.from(atob(url.split(",")[1]), (letter) => letter.charCodeAt(0))]);
const spaced = (text) => String(text).trim().split(/\s+/).join(" ");

/** A sign is no digit either. */
const agrees = (label, text) => (label === null ? !/\d/.test(text) : spaced(label) === spaced(text));

function show(sentence, misses = []) {
  $("#rechecked").replaceChildren(html("p", {}, sentence), html("ul", {}, ...misses.map((miss) => html("li", {}, miss))));
}

async function recheck() {
  const [samples, misses] = [load(), []];
  show("Reading them…");
  for (const [index, { label, strokes, image }] of samples.entries()) {
    const { text } = await postForJson("read", strokes ? { strokes } : fileOf(image));
    if (!agrees(label, text)) misses.push(`Number ${index + 1} is labelled ${label ?? "none"}, and read as ${text || "nothing"}.`);
  }
  const all = counted(samples.length, "correction");
  if (misses.length) show(`This server's model reads ${misses.length} of your ${all} otherwise:`, misses);
  else show(samples.length ? `This server's model agrees with your ${all}.` : "You have kept no corrections.");
}

$("#recheck").onclick = async () => {
  if (isChecking) return;
  isChecking = true;
  await recheck().catch((error) => show(error.message));
  isChecking = false;
};
// The list would be out of date after an edit.
for (const type of ["change", "click"]) {
  $("#collection").addEventListener(type, ({ target }) => {
    if (target.matches("summary, #forget, #samples button") || type === "change") $("#rechecked").replaceChildren();
  });
}
