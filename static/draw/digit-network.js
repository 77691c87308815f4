// The selected digit's values at each stage of the digit network.

import { $, html } from "../dom.js";
import { figure, heatmap, largest, overShadow } from "./heatmap.js";
import { paintFitted } from "./ink.js";
import { indexOfLargest, isSign, namedDigit } from "./reading.js";

// In the order of the server's planes.
const DIRECTIONS = ["→ E", "↓ S", "← W", "↑ N", "↘\ufe0e SE", "↙\ufe0e SW", "↖\ufe0e NW", "↗\ufe0e NE"];

const FEATURES = {
  directions: {
    about: "The network is given the glyph's edges. Each square shows the edges that face one way.",
    figures(planes) {
      const full = largest(planes.flat(2));
      return planes.map((plane, i) => figure(heatmap(plane, full), `Edges ${DIRECTIONS[i]}`, DIRECTIONS[i]));
    },
  },
  pixels: {
    about: "The network is given the amount of ink in each of 8×8 squares.",
    figures: (rows) => [figure(heatmap(rows, largest(rows.flat())), "The ink as 8×8 values")],
  },
  trajectory: {
    about: "The network is given the pen's place and heading, one step of its path at a time.",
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

const outputName = (index) => ["no digit", "several"][index - 10] ?? index;

function outputEntry(output, index) {
  const value = html("dd", {}, output.toFixed(3));
  value.style.setProperty("--output", output);
  return [html("dt", {}, outputName(index)), value];
}

/** The answer also weighs the line network's view, so it can differ from the largest output. */
function outputsSentence(character, outputs) {
  const top = indexOfLargest(outputs);
  const vote = `This network votes for ${top < 10 ? top : `“${outputName(top)}”`}`;
  const named = namedDigit(character);
  if (named === top && character.reason === "uncertain") return `${vote}, but the answer is not sure enough.`;
  if (named === top || (character.reason === "not_a_digit" && top >= 10)) return `${vote}.`;
  return `${vote}, but the answer also weighs the whole line.`;
}

export function showDigitNetwork(character) {
  const inside = character && !isSign(character) ? character.inside : null;
  $("#digit-network").hidden = !inside;
  if (!inside) return;
  const { glyph, features, layers, evidence } = inside;
  const [hidden, outputs] = [layers.slice(0, -1), layers.at(-1)];

  $("#glyph").replaceChildren(figure(heatmap(glyph, 1), "The normalised glyph"));
  $("#about-features").textContent = FEATURES[features.kind].about;
  $("#features").replaceChildren(...FEATURES[features.kind].figures(features.values));
  $("#hidden-stage").hidden = !hidden.length;
  $("#layers").replaceChildren(...hidden.map(layerFigure));
  $("#about-outputs").textContent = outputsSentence(character, outputs);
  $("#outputs").replaceChildren(...outputs.flatMap(outputEntry));

  // The server's evidence is about this network's best digit, which need not be the one that the answer names.
  const best = indexOfLargest(outputs.slice(0, 10));
  $("#evidence-stage").hidden = !evidence || best !== namedDigit(character) || !outputs[best];
  if ($("#evidence-stage").hidden) return;
  $("#best-guess").textContent = best;
  $("#evidence").replaceChildren(figure(overShadow(heatmap(evidence, 1), glyph), "Evidence, over the glyph"));
}
