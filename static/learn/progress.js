// How far the net has come: its answer to each pattern, and its loss by epoch.

import { $, html } from "../dom.js";
import { drawChart } from "../lab/chart.js";
import { written } from "./stages.js";

const listed = (values, write = written) => values.map(write).join(" ");
const rounded = (value) => value.toFixed(2).replace("-", "−");

export function showProgress({ patterns, batch, pattern, losses, tolerances }) {
  const focused = $("#patterns").contains(document.activeElement) && document.activeElement.dataset.pattern;
  function row({ inputs, targets, outputs, right }, index) {
    // Where a step learns from several patterns, the diagram can show any of them.
    const isChoice = batch.length > 1 && batch.includes(index);
    const choice = html("button", { "data-pattern": index + 1, "aria-pressed": index === pattern }, listed(inputs));
    const cells = [isChoice ? choice : listed(inputs), listed(targets), listed(outputs, rounded)];
    const verdict = html("td", { class: right ? "right" : "wrong" }, html("span", { role: "img", "aria-label": right ? "right" : "wrong" }, right ? "✓" : "✗"));
    return html("tr", { "aria-current": index === pattern }, ...cells.map((cell) => html("td", {}, cell)), verdict);
  }
  const heads = ["input", "target", "output", html("span", { class: "unseen" }, "verdict")].map((name) => html("th", {}, name));
  const caption = html("caption", { class: "quiet" }, `✓ within ${[...new Set(tolerances.map(written))].join(", ")} of the target`);
  $("#patterns").replaceChildren(caption, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...patterns.map(row)));
  if (focused) $(`[data-pattern="${focused}"]`)?.focus();
  drawChart($("#chart"), [losses], false);
}
