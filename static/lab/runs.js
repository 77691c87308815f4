// One run for each method: its curve, and its card with the formula, the result and the command.

import { $, html, svg } from "../dom.js";
import { drawChart } from "./chart.js";

let runs = [];

const swatch = (index) =>
  svg("svg", { class: `swatch series-${index}`, "aria-hidden": true }, svg("path", { class: "curve", d: "M2 5H30" }));

/** Sets the words after _ and ^ as subscripts and superscripts. */
const typeset = (formula) =>
  formula.split(/([_^][a-z]+)/).map((part, index) =>
    index % 2 ? html(part[0] === "_" ? "sub" : "sup", {}, part.slice(1)) : part,
  );

function card({ method, formula, purpose, sizes, rate, command }, index) {
  const shape = sizes.join("-") + (rate === null ? "" : `, η = ${rate}`);
  // A line may break before an option, never inside it.
  const options = command.split(/ (?=--)/).flatMap((option) => [" ", html("span", {}, option)]);
  return html(
    "li",
    {},
    html("h2", {}, swatch(index), method, " ", html("span", { class: "quiet" }, shape)),
    html("p", { class: "formula" }, ...typeset(formula)),
    html("p", { class: "quiet" }, purpose),
    html("p", { class: "result" }),
    html("pre", {}, ...options.slice(1)),
  );
}

function resultOf({ last, failure }) {
  if (failure || !last) return failure ?? "";
  const error = `error ${last.error.toPrecision(3)}`;
  if (last.solved) return `Solved in epoch ${last.number}, ${error}.`;
  return `Epoch ${last.number}: ${error}, ${(100 * last.accuracy).toFixed(1)}% right.`;
}

/** Starts afresh, with the server's description of each method. */
export function setRuns(plan) {
  runs = plan.map(({ method }) => ({ method, errors: [] }));
  $("#runs").replaceChildren(...plan.map(card));
  $("#legend").replaceChildren(...plan.map(({ method }, index) => html("li", {}, swatch(index), method)));
  showRuns();
}

export function record(event) {
  const run = runs.find(({ method }) => method === event.method);
  if (event.failure) {
    run.failure = event.failure;
  } else {
    run.last = event;
    run.errors.push(event.error);
  }
}

export function showRuns() {
  drawChart($("#chart"), runs.map(({ errors }) => errors), $("#logarithmic").checked);
  document.querySelectorAll(".result").forEach((line, index) => (line.textContent = resultOf(runs[index])));
}

export const summary = () => runs.map((run) => `${run.method}: ${resultOf(run)}`).join(" ");

new ResizeObserver(showRuns).observe($("#chart"));
$("#logarithmic").onchange = showRuns;
