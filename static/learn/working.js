// The working of the present stage, and of the neuron or weight that is selected.

import { $, html } from "../dom.js";
import { typeset } from "../lab/text.js";

/** symbol = formula = numbers = value, without any part that only repeats another. */
function lineOf({ symbol, formula, numbers, value, note }) {
  const between = [["symbolic", formula], ["numbers", numbers]].filter(([, text]) => text && text !== value && text !== `(${value})`);
  const pieces = [...between, ["value", value]].map(([kind, text]) => html("span", { class: kind }, "= ", ...typeset(text)));
  const right = html("dd", {}, ...pieces.flatMap((piece) => [piece, " "]), html("small", {}, ...typeset(note)));
  return [html("dt", {}, ...typeset(symbol)), right];
}

const linesOf = (lines) => html("dl", {}, ...lines.flatMap(lineOf));

export function showWorking({ parts, stages, at, selected, subject }) {
  const stage = stages[at];
  const part = parts.get(subject);
  $("#working").replaceChildren(
    html("h2", {}, stage.title, " ", html("span", { class: "quiet" }, ...typeset(part.symbol))),
    html("p", { class: "quiet" }, ...typeset(stage.says)),
    linesOf(part[stage.lines]),
  );

  const chosen = parts.get(selected);
  const isWeight = Boolean(chosen?.update);
  const isElsewhere = chosen && selected !== subject;
  $("#selection").hidden = !isElsewhere && !isWeight;
  $("#edit").hidden = !isWeight;
  $("#selected").replaceChildren();
  if (!isElsewhere) return;
  const lines = chosen.update ?? [...chosen.forward, ...chosen.error.slice(1), ...chosen.backward];
  $("#selected").append(html("h2", {}, ...typeset(chosen.symbol), " ", html("span", { class: "quiet" }, "in this learning step")), linesOf(lines));
}
