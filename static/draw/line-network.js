// The line that holds the selected character, as the line network saw it.

import { $, html } from "../dom.js";
import { centreOf, itemAt } from "../pictures/geometry.js";
import { heatmap } from "./heatmap.js";

const NAMES = { "": "none", " ": "space" };
const NOTABLE = 0.1; // a symbol's name stands out if its chance reaches this anywhere

export function showLineNetwork(lines, character) {
  const line = character && (lines.length === 1 ? lines[0] : itemAt(lines, centreOf(character.box)));
  $("#line-network").hidden = !line;
  if (!line) return;
  const rows = line.symbols.map((_, symbol) => line.outputs.map((column) => column[symbol]));
  const name = (symbol, row) =>
    html("li", { class: Math.max(...rows[row]) >= NOTABLE ? "notable" : "" }, NAMES[symbol] ?? symbol);

  $("#line-view").style.setProperty("--columns", line.outputs.length);
  $("#line-view").style.setProperty("--rows", rows.length);
  $("#strip").src = line.strip;
  $("#symbols").replaceChildren(...line.symbols.map(name));
  $("#chances").replaceChildren(heatmap(rows, 1));
}
