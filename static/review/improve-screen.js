// What the checked cells can teach: as corrections to train on, or at once, where the server's lab is open.

import { asLines, keep } from "../corrections/collection.js";
import { $, counted, download } from "../dom.js";
import { notify } from "../notice.js";
import { confirmedSpots, samplesOf } from "../pile/samples.js";
import { showLearning } from "./learning.js";
import { workspace } from "./workspace.js";

export function update() {
  if ($("#learn")) showLearning();
}

export const show = update;

async function withCorrections(use) {
  const spots = confirmedSpots(workspace.pile);
  if (!spots.length) return notify("Check a cell that holds a number first.");
  try {
    const samples = await samplesOf(spots, (share) => notify(`Cutting out the numbers: ${Math.round(100 * share)}%`));
    notify(use(samples, counted(samples.length, "checked number")));
  } catch (error) {
    notify(error.message);
  }
}

$("#keep-edits").onclick = () =>
  withCorrections((samples, count) => {
    keep(samples);
    return `Kept ${count} under “Your corrections” on the drawing page.`;
  });

$("#download-edits").onclick = () =>
  withCorrections((samples, count) => {
    download("corrections.jsonl", asLines(samples));
    return `Downloaded ${count} as corrections.jsonl.`;
  });
