// One run for each method: its curve, its result, and its card with the formula and the command.

import { $, html, svg } from "../dom.js";
import { drawChart } from "./chart.js";
import { typeset } from "./text.js";
import { modelButtons } from "./trial.js";

let runs = [];

const swatch = (index) =>
  svg("svg", { class: `swatch series-${index}`, "aria-hidden": true }, svg("path", { class: "curve", d: "M2 5H30" }));

const percent = (share) => `${(100 * share).toFixed(1)}%`;

function card({ method, formula, purpose, sizes, settings, unused, command }, index) {
  const shape = sizes.join("-") + (settings.rate ? `, η = ${settings.rate}` : "");
  // A line may break before an option, never inside it.
  const options = command.split(/ (?=--)/).flatMap((option) => [" ", html("span", {}, option)]);
  return html(
    "li",
    {},
    html("h2", {}, swatch(index), method, " ", html("span", { class: "quiet" }, shape)),
    html("p", { class: "formula" }, ...typeset(formula)),
    html("p", { class: "quiet" }, purpose, unused.length ? ` It does not use: ${unused.join(", ")}.` : ""),
    html("pre", {}, ...options.slice(1)),
  );
}

function resultOf({ last, failure, finished, puzzle, drawings }) {
  if (failure || !last) return failure ?? "";
  const error = `error ${last.error.toPrecision(3)}`;
  if (last.solved) return `Solved in epoch ${last.number}, ${error}.`;
  if (finished && puzzle) return `Not solved in ${last.number} epochs, ${error}.`;
  const onDrawings = finished ? ` on scans, ${percent(drawings)} on drawings` : "";
  return `Epoch ${last.number}: ${error}, ${percent(last.accuracy)} right${onDrawings}.`;
}

/** Starts afresh, with the settings and the server's description of each method. */
export function setRuns(plan, address) {
  runs = plan.map(({ method, puzzle }) => ({ method, puzzle, address, errors: [], line: html("span", { class: "result" }) }));
  $("#runs").replaceChildren(...plan.map(card));
  $("#results").replaceChildren(
    ...runs.map(({ method, line }, index) => html("li", {}, html("b", {}, swatch(index), method), line)),
  );
  showRuns();
}

export function record(event) {
  const run = runs.find(({ method }) => method === event.method);
  if (event.number) {
    run.last = event;
    run.errors.push(event.error);
  } else {
    Object.assign(run, event);
    if (run.weights) run.line.after(...modelButtons(run, percent(run.drawings)));
  }
}

export function showRuns() {
  drawChart($("#chart"), runs.map(({ errors }) => errors), $("#logarithmic").checked);
  for (const run of runs) {
    run.line.textContent = resultOf(run);
    run.line.classList.toggle("failed", Boolean(run.failure));
  }
}

export const summary = () => runs.map((run) => `${run.method}: ${resultOf(run)}`).join(" ");

new ResizeObserver(showRuns).observe($("#chart"));
$("#logarithmic").onchange = showRuns;
