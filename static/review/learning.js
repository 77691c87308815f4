// "Learn from this pile". The tuned weights are kept with the pile, and go to the server with each page to read.

import { $, counted, download } from "../dom.js";
import { eventsIn } from "../lab/events.js";
import { isChecked } from "../pile/cells.js";
import { addFile, loadFile } from "../pile/files.js";
import { pagesIn, stopsIn } from "../pile/queue.js";
import { confirmedSpots, samplesOf, uncheckedSpots } from "../pile/samples.js";
import { spotsOf } from "../pile/spots.js";
import { post } from "../server.js";
import { showGallery } from "./gallery.js";
import { workspace, write } from "./workspace.js";

const MOST_SAMPLES = 500; // of each kind, as the server allows
const MOST_CHANGES = 120; // on show
const PATIENCE = 180_000; // milliseconds
let run = null; // { pile, words, share }, while learning goes on or after it has failed

/** At most so many, from all over the pile. */
function spread(spots) {
  const step = Math.max(1, spots.length / MOST_SAMPLES);
  return Array.from({ length: Math.min(spots.length, MOST_SAMPLES) }, (_, index) => spots[Math.floor(index * step)]);
}

function outcome(pile, changes) {
  const waiting = pagesIn(pile, "waiting").length;
  const changed = `${counted(changes.length, "unchecked cell")} changed`;
  if (waiting) return `Reading ${counted(waiting, "page")} again. So far, ${changed}.`;
  return `With the tuned model, ${changed}. Doubts: ${pile.about.learned.doubts} before, and ${stopsIn(pile).length} now.`;
}

export function showLearning() {
  const { pile } = workspace;
  const [{ learned, form }, own] = [pile.about, run?.pile === pile ? run : null];
  const isChanged = ({ cell }) => cell.was !== undefined && !isChecked(cell);
  const changes = learned
    ? pile.pages.flatMap((page) => spotsOf(page, form)).filter(({ cell }) => cell.was !== undefined)
    : [];
  write($("#learned"), own?.words ?? (learned ? outcome(pile, changes.filter(isChanged)) : ""));
  $("#learning").hidden = own?.share === undefined;
  $("#learning").value = own?.share ?? 0;
  $("#learn").ariaDisabled = run?.share !== undefined;
  $("#download-weights").hidden = $("#unlearn").hidden = !learned;
  showGallery($("#changes"), changes.slice(0, MOST_CHANGES), ({ cell }) => `Was ${cell.was || "empty"}. `);
}

function report(next) {
  run = next;
  if (workspace.screen === "improve") showLearning();
}

async function tunedWeights(pile) {
  const tell = (words, share) => report({ pile, words, share });
  const spots = [...spread(confirmedSpots(pile)), ...spread(uncheckedSpots(pile))];
  if (!spots.length) throw new Error("No numbers have been read yet.");
  tell("Cutting out the numbers…", 0);
  const byPage = [...Map.groupBy(spots, ({ page }) => page).values()].flat(); // so that each picture is decoded once
  const samples = await samplesOf(byPage, (share) => tell("Cutting out the numbers…", share));
  const crops = samples.map(({ image, label }) => ({ image: image.split(",")[1], label: label?.toString() }));
  tell("Learning…", 0);
  let failure = "The connection broke off.";
  for await (const event of eventsIn(await post("lab/pile/learn", { crops }, AbortSignal.timeout(PATIENCE)))) {
    if (event.weights) return Uint8Array.from(atob(event.weights), (character) => character.charCodeAt(0));
    if (event.share) tell("Learning…", event.share);
    failure = event.failure ?? event.end ?? failure;
    if (event.failure) break;
  }
  throw new Error(failure);
}

async function learn(pile) {
  if (run?.share !== undefined) return;
  try {
    const weights = new File([await tunedWeights(pile)], "mine.npz");
    if (pile !== workspace.pile) throw new Error("The pile was closed meanwhile.");
    const learned = { id: pile.newKey(), doubts: stopsIn(pile).length };
    addFile(learned.id, weights);
    report(null);
    pile.perform("learning from the pile", { about: { learned, stopped: false } });
  } catch (error) {
    report({ pile, words: `Nothing was learned. ${error.message}` });
  }
}

if ($("#learn")) {
  $("#learn").onclick = () => learn(workspace.pile);
  $("#unlearn").onclick = () =>
    workspace.pile.perform("going back to the server's model", { about: { learned: undefined } });
  $("#download-weights").onclick = async () => download("mine.npz", await loadFile(workspace.pile.about.learned.id));
}
