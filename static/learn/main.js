// The step-through page: joins its parts. Every number comes from the server.

import { $ } from "../dom.js";
import { fields, form, onEdit, showDefaults } from "../lab/form.js";
import { showProblem } from "../lab/problem.js";
import { say } from "../lab/text.js";
import { drawDiagram } from "./diagram.js";
import { START, offerTable, place, readAddress, viewAt, writeAddress } from "./lesson.js";
import { showProgress } from "./progress.js";
import { showRegions } from "./regions.js";
import { partsOf, stagesOf, worksOn, written } from "./stages.js";
import { showWorking } from "./working.js";

const PAUSES = { fast: 70, slow: 1600 }; // milliseconds between frames
const NEW_WEIGHTS = ["patterns", "hidden", "seed", "spread"]; // editing these gives up the learner's own

let scene = null; // what is on the screen; null while the settings are wrong
let running = null; // a token of the present run
let leftOut = "";
let edited = ""; // the name of the field that was changed last

function statusOf({ step, steps, batch, pattern, patterns, solved }) {
  const learnsFrom = batch.length > 1 ? `${batch.length} patterns, showing number ${pattern + 1}` : `pattern ${pattern + 1} of ${patterns.length}`;
  const outcome = solved ? " · Solved" : step === steps ? " · Not solved, and this is the last step" : "";
  return `Learning step ${step} · ${learnsFrom}${outcome}`;
}

function draw(view) {
  const [parts, stages] = [partsOf(view), stagesOf(view)];
  const at = (place.stage = stages[Number(place.stage)] ? Number(place.stage) : 0);
  const selected = (place.selected = parts.has(place.selected) ? place.selected : "");
  // Unless the learner chose one, the working is that of the first neuron, or of the weight that moves most.
  const moves = (part) => (part.source ? Math.abs(part.new - part.value) : 0);
  const candidates = [parts.get(selected), ...[...parts.values()].sort((one, other) => moves(other) - moves(one))];
  scene = { view, parts, stages, at, selected, subject: candidates.find((part) => part && worksOn(stages[at], part)).key };

  $("#stage").dataset.phase = stages[at].phase;
  for (const button of document.querySelectorAll("#phases button")) button.ariaCurrent = button.dataset.phase === stages[at].phase;
  $("#status").textContent = statusOf(view);
  $("#back").ariaDisabled = view.step === 1 && at === 0;
  $("#step").ariaDisabled = view.step === view.steps && at === stages.length - 1;
  $("#edit").elements.value.placeholder = parts.get(selected)?.update ? written(parts.get(selected).value) : "";
  say("#notice", leftOut || (view.unused.length ? `${fields.method.value} does not use: ${view.unused.join(", ")}.` : ""));
  showDefaults([view.settings]);
  drawDiagram(scene);
  showWorking(scene);
  showProgress(view);
  showRegions(view, parts.get(selected));
}

/** Goes to another place in the lesson. Resolves to whether that worked. */
async function go(changes, isNewEntry = false) {
  Object.assign(place, changes);
  if (isNewEntry) writeAddress(true);
  let problem = null;
  try {
    const view = await viewAt(place);
    if (!view) return true;
    draw(view);
  } catch (error) {
    problem = error;
    if (scene) Object.assign(place, { step: scene.view.step, stage: scene.at });
  }
  showProblem(problem?.message ?? "", { inSettings: !scene && problem?.status === 422, edited });
  document.body.classList.toggle("stale", !scene);
  if (!running) writeAddress(); // browsers limit how often the address may change
  return !problem;
}

/** Moves by one stage, over the ends of a learning step too. */
function move(by) {
  if (!scene) return false;
  const count = scene.stages.length;
  const next = Math.min(Math.max((place.step - 1) * count + Number(place.stage) + by, 0), scene.view.steps * count - 1);
  // A selection would stand in front of the stage's own working, unless it is part of that.
  const chosen = scene.parts.get(place.selected);
  const selected = chosen && worksOn(scene.stages[next % count], chosen) ? chosen.key : "";
  return go({ step: Math.floor(next / count) + 1, stage: next % count, selected });
}

/** Ever longer leaps, which land on each pattern in turn and show its forward pass. */
function leap() {
  const { view, stages } = scene;
  const step = Math.min(view.step + 1 + view.patterns.length * Math.floor(view.step / (25 * view.patterns.length)), view.steps);
  return go({ step, stage: stages.findIndex(({ phase }) => phase === "error") });
}

function setRunning(token) {
  running = token;
  $("#run").textContent = token ? "Pause" : "Run";
  $("#status").ariaLive = token ? "off" : "polite";
}

async function run() {
  const token = Symbol();
  const wasSolved = scene.view.solved;
  setRunning(token);
  while (running === token && scene) {
    const pause = new Promise((resume) => setTimeout(resume, PAUSES[$("#pace").value]));
    const worked = await ($("#pace").value === "fast" ? leap() : move(1));
    if (!worked || !scene || scene.view.step === scene.view.steps || (scene.view.solved && !wasSolved)) break;
    await pause;
  }
  if (running === token) setRunning(null);
  writeAddress();
}

/** Wraps what the learner does by hand, which ends a run. */
const byHand = (action) => (...given) => {
  setRunning(null);
  return action(...given);
};

/** With other settings, nothing on the screen holds until the server has answered. */
const startAfresh = byHand((changes, isNewEntry) => {
  scene = null;
  return go(changes, isNewEntry);
});

function select({ target }) {
  const key = target.closest("[data-key]")?.dataset.key;
  if (key && scene) go({ selected: key === place.selected ? "" : key });
}

const refuseWeight = (message) => showProblem(message, { beside: $("#edit input") });

async function editWeight(event) {
  event.preventDefault();
  const { value: field } = event.target.elements;
  const typed = Number(field.value.replace(",", ".").replace("−", "-"));
  if (!scene) return;
  if (!field.value.trim() || !Number.isFinite(typed)) return refuseWeight("A weight must be a number, such as −0.5.");
  const shown = (weight) => (scene.stages.slice(0, scene.at + 1).some((stage) => worksOn(stage, weight)) ? weight.new : weight.value);
  const weights = scene.view.weights.map((weight) => Number(shown(weight).toPrecision(6)));
  weights[scene.parts.get(scene.selected).index] = typed;
  // After the update, the diagram would show the new weight already moved.
  const stage = scene.stages[scene.at].phase === "update" ? 0 : scene.at;
  const changes = { weights: weights.join(","), step: 1, stage };
  setRunning(null);
  try {
    // Asked first, so that a refusal leaves the lesson and its address as they are.
    if (!(await viewAt({ ...place, ...changes }))) return;
  } catch (error) {
    return refuseWeight(`The weight was not set. ${error.message}`);
  }
  field.value = "";
  startAfresh(changes, true);
}

/** A link's step, pattern and weights have no field to mend them in, so those that are refused are dropped. */
async function followLink() {
  [leftOut, edited, scene] = [readAddress(), "", null];
  setRunning(null);
  let reason = "";
  for (const changes of [{}, { ...START, pattern: "" }, { weights: "" }, { ...START, pattern: "", weights: "" }]) {
    try {
      if (!(await viewAt({ ...place, ...changes }))) return;
    } catch (error) {
      if (error.status !== 422) break;
      reason ||= error.message;
      continue;
    }
    if (reason) leftOut = `${leftOut} ${reason} The lesson starts without that part of the link.`.trim();
    return go(changes);
  }
  return go({});
}

$("#step").onclick = byHand(() => move(1));
$("#back").onclick = byHand(() => move(-1));
$("#restart").onclick = byHand(() => go(START));
$("#run").onclick = () => (running ? setRunning(null) : scene && run());
$("#phases").onclick = byHand(({ target }) => {
  if (scene && target.dataset.phase) go({ stage: scene.stages.findIndex(({ phase }) => phase === target.dataset.phase) });
});
$("#patterns").onclick = ({ target }) => target.dataset.pattern && go({ pattern: target.dataset.pattern });
// Not on click, which is lost when a run redraws the diagram while the button is down.
$("#diagram").onpointerup = (event) => event.button === 0 && select(event);
$("#diagram").onkeydown = (event) => {
  if (!["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  select(event);
};
$("#edit").onsubmit = editWeight;
form.onsubmit = (event) => event.preventDefault();
onEdit((name, isNewEntry) => {
  [leftOut, edited] = ["", name];
  offerTable();
  startAfresh({ step: 1, pattern: "", ...(NEW_WEIGHTS.includes(name) && { ...START, weights: "" }) }, isNewEntry);
});
addEventListener("keydown", (event) => {
  const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, select, textarea"));
  if (by && isPlain) byHand(move)(by);
});
addEventListener("resize", () => scene && draw(scene.view));

window.onpopstate = followLink;
followLink();
