// The training page: joins its parts.

import { $, html } from "../dom.js";
import { post } from "../server.js";
import { eventsIn } from "./events.js";
import { addressed, fields, form, onEdit, publish, showDefaults } from "./form.js";
import { showProblem } from "./problem.js";
import { record, setRuns, showRuns, summary } from "./runs.js";
import { chosenPreset, presetButtons, setSettings, settings, showPreset } from "./settings.js";
import { say } from "./text.js";

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
let current = new AbortController();

const pause = () => new Promise((resume) => setTimeout(resume, 20));

function showStatus(text, running = false) {
  $("#status").textContent = text;
  $("#stop").ariaDisabled = !running;
}

async function follow(response, signal) {
  let shownUpTo = 0;
  for await (const event of eventsIn(response)) {
    // A small run is over in a blink, so it is shown at a pace that the eye can follow.
    if (event.end || event.number > shownUpTo) {
      showRuns();
      shownUpTo = Math.min(event.number * 1.05, event.number + 40);
      if (!lessMotion.matches && !document.hidden) await pause();
    }
    signal.throwIfAborted();
    if (event.end) return event.end;
    record(event);
  }
  throw new Error("The connection to the server was lost.");
}

/** Shows what the settings stand for, and trains if asked. Dropping a request ends its run on the server. */
async function apply({ train = false, notice = "", isNewEntry = false, edited = "" }) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const chosen = settings();
  publish(chosen, isNewEntry);
  showPreset();
  say("#notice", notice);
  showStatus(train ? "Training…" : "", train);
  let plan = [];
  try {
    const { runs, leftOut, added } = await (await post("lab/plan", chosen, signal)).json();
    plan = runs;
    showProblem("");
    setRuns(plan, chosen);
    showPreset(added);
    showDefaults(plan.map((run) => run.settings));
    const idle = plan[0].unused.filter((name) => plan.every(({ unused }) => unused.includes(name)));
    const unused = idle.length ? `None of these methods uses: ${idle.join(", ")}.` : "";
    say("#notice", [notice, ...leftOut, unused].join(" ").trim());
    if (!train) return;
    showStatus(await follow(await post("lab/run", chosen, signal), signal));
    $("#status").append(html("span", { class: "unseen" }, ` ${summary()}`));
  } catch (error) {
    if (signal.aborted) return;
    if (!plan.length) setRuns([]);
    showStatus("");
    showProblem(error.message, { inSettings: error.status === 422, edited });
  }
}

function stop() {
  if ($("#stop").ariaDisabled === "true") return;
  current.abort();
  showRuns();
  showStatus("Stopped.");
}

function leavePreset() {
  const notice = chosenPreset() ? `You have left the preset “${chosenPreset().textContent}”: each method has its own settings again.` : "";
  fields.preset.value = "";
  return notice;
}

form.onsubmit = (event) => {
  event.preventDefault();
  apply({ train: true });
  $(".curves").scrollIntoView({ block: "nearest" });
};
for (const button of presetButtons) {
  button.onclick = () => {
    if (button === chosenPreset()) return apply({ notice: leavePreset(), isNewEntry: true });
    setSettings({ preset: button.value });
    apply({ train: true, isNewEntry: true });
  };
}
$("#stop").onclick = window.onpagehide = stop;
// A preset survives a change of its numbers and methods, which is how one explores it.
onEdit((name, isNewEntry) => apply({ notice: name === "task" ? leavePreset() : "", isNewEntry, edited: name }));

window.onpopstate = () => apply({ notice: setSettings(addressed()) });
window.onpopstate();
