// "Inside the network": the selected digit's values at each stage.

import { $, html } from "../dom.js";
import { heatmap, largest, overShadow } from "./heatmap.js";
import { paintFitted } from "./ink.js";

// In the order of the server's planes.
const DIRECTIONS = ["→ E", "↓ S", "← W", "↑ N", "↘\ufe0e SE", "↙\ufe0e SW", "↖\ufe0e NW", "↗\ufe0e NE"];

function figure(canvas, description, caption) {
  Object.assign(canvas, { role: "img", ariaLabel: description });
  return html("figure", {}, canvas, caption ? html("figcaption", {}, caption) : "");
}

const FEATURES = {
  directions: {
    about: "The network's input: where the ink gets darker, in each of eight directions.",
    figures(planes) {
      const full = largest(planes.flat(2));
      return planes.map((plane, i) => figure(heatmap(plane, full), `Edges ${DIRECTIONS[i]}`, DIRECTIONS[i]));
    },
  },
  pixels: {
    about: "The network's input: the ink as 8×8 values.",
    figures: (rows) => [figure(heatmap(rows, largest(rows.flat())), "The ink as 8×8 values")],
  },
  trajectory: {
    about: "The network's input, one step at a time: the pen's place and heading along its path.",
    figures(steps) {
      const dashes = steps.map(([x, y, dx, dy]) => [[x, y], [x + dx / 10, y + dy / 10]]);
      const canvas = paintFitted(html("canvas", { width: 480, height: 480 }), dashes, "#3a76e2");
      return [figure(canvas, `The pen's path in ${steps.length} steps`)];
    },
  },
};

function layerFigure(activations, index) {
  const count = activations.length;
  const width = Math.min(count, Math.max(32, Math.ceil(Math.sqrt(count * 2))));
  const rows = Array.from({ length: Math.ceil(count / width) }, (_, row) =>
    Array.from({ length: width }, (_, column) => activations[row * width + column] ?? 0),
  );
  const [full, active] = [largest(activations), activations.filter(Boolean).length];
  const caption = `${active} of ${count} active, up to ${full.toFixed(2)}`;
  const result = figure(heatmap(rows, full), `Activations of layer ${index + 1}`, caption);
  result.firstChild.style.maxWidth = `${width * 2}rem`; // or a layer of three neurons would fill the screen
  return result;
}

function outputEntry(output, index) {
  const value = html("dd", {}, output.toFixed(3));
  value.style.setProperty("--output", output);
  return [html("dt", {}, ["no digit", "several"][index - 10] ?? index), value];
}

export function showInside(inside) {
  $("#nothing-inside").hidden = Boolean(inside);
  $("#stages").hidden = !inside;
  if (!inside) return;
  const { glyph, features, layers, evidence } = inside;
  const [hidden, outputs] = [layers.slice(0, -1), layers.at(-1)];

  $("#glyph").replaceChildren(figure(heatmap(glyph, 1), "The normalised glyph"));
  $("#about-features").textContent = FEATURES[features.kind].about;
  $("#features").replaceChildren(...FEATURES[features.kind].figures(features.values));
  $("#hidden-stage").hidden = !hidden.length;
  $("#layers").replaceChildren(...hidden.map(layerFigure));
  $("#outputs").replaceChildren(...outputs.flatMap(outputEntry));
  $("#evidence-stage").hidden = !evidence;
  if (!evidence) return;
  $("#best-guess").textContent = outputs.indexOf(Math.max(...outputs.slice(0, 10)));
  $("#evidence").replaceChildren(figure(overShadow(heatmap(evidence, 1), glyph), "Evidence, over the glyph"));
}
