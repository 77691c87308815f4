// Draws the net, with every weight, and every value that the step has reached so far.

import { $, svg } from "../dom.js";
import { worksOn, written } from "./stages.js";

// In the diagram's own units, in which text is 16 high.
const RADIUS = 33;
const NEURON_ROOM = 132;
const LABEL_ROOM = 25;
const SIDES = { left: 40, right: 132 };
const WIDEST = { weight: 80, bias: 96 }; // of a label; a neuron's notes are no wider than its bias
const PADDING = 6; // between a label's text and its ends
const WIDEST_GAP = 380;
const LEAST_SCALE = 0.6; // pixels a unit; a net that would be smaller scrolls

const diagram = $("#diagram");

/** How far a weight's label stays from the middle of a layer. The inputs have no bias and no notes. */
const clearance = (layer) => (layer ? WIDEST.bias / 2 : RADIUS) + WIDEST.weight / 2 + 2;

function layoutOf(sizes) {
  const labels = sizes.slice(1).map((size, index) => Math.max(size, sizes[index]) * (Math.min(size, sizes[index]) + 1));
  const height = Math.max(2.2 * NEURON_ROOM, NEURON_ROOM * Math.max(...sizes), LABEL_ROOM * Math.max(...labels));
  const tallest = Math.max(innerHeight * 0.39, height * 0.8);
  const fitting = ((diagram.parentNode.clientWidth * height) / tallest - SIDES.left - SIDES.right) / (sizes.length - 1);
  const lefts = [SIDES.left];
  for (let layer = 1; layer < sizes.length; layer++) {
    const least = clearance(layer - 1) + clearance(layer) + 25 * Math.max(sizes[layer - 1] - 2, sizes[layer] - 2, 0);
    lefts.push(lefts.at(-1) + Math.max(least, Math.min(fitting, WIDEST_GAP)));
  }
  const places = sizes.flatMap((size, layer) =>
    Array.from({ length: size }, (_, place) => ({ x: lefts[layer], y: ((place + 0.5) / size) * height + 6 })),
  );
  return { width: lefts.at(-1) + SIDES.right, height: height + 6, tallest, places };
}

/** Gives each label's box the width of its text, and squeezes a text that would reach its neighbours. */
function fitLabels() {
  const labels = [...diagram.querySelectorAll(".weight, .note:not(.beside)")].map((label) => {
    const text = label.querySelector("text") ?? label;
    const most = (label.dataset.key?.startsWith("w") ? WIDEST.weight : WIDEST.bias) - 2 * PADDING;
    return { box: label.querySelector("rect"), text, most, length: text.getComputedTextLength() };
  });
  for (const { box, text, most, length } of labels) {
    const width = Math.min(length, most) + 2 * PADDING;
    box?.setAttribute("x", text.getAttribute("x") - width / 2);
    box?.setAttribute("width", width);
    if (length <= most) continue;
    text.setAttribute("textLength", most);
    text.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
}

/** How far along its link a label stands. At this share, all labels between two layers are evenly spaced. */
const labelShare = (sources, targets) => (sources <= targets ? 1 / (sources + 1) : targets / (targets + 1));

const classes = (...names) => names.filter(Boolean).join(" ");

const note = (kind, x, y, symbol, value) =>
  svg("text", { class: `note ${kind}`, x, y }, svg("tspan", { class: "symbol" }, symbol), ` ${written(value)}`);

export function drawDiagram({ view, parts, stages, at, selected, subject }) {
  const sizes = view.layers.map((layer) => layer.length);
  const { width, height, tallest, places } = layoutOf(sizes);
  const stage = stages[at];
  const reached = (phase, layer) => stages.findIndex((each) => each.lines === phase && each.layer === layer) <= at;
  const weightOf = (part) => (reached("update", part.layer) ? part.new : part.value);
  const isChosen = (part) => [selected, subject].includes(part.key);

  /** Its name holds the text that it shows, so that it can be chosen by voice. */
  function button(part, kind, shown, ...children) {
    const marks = classes(kind, worksOn(stage, part) && "active", isChosen(part) && "chosen");
    const name = `${part.symbol.replace("_", " ")}: ${shown}`;
    const attributes = { role: "button", tabindex: 0, "data-key": part.key, "aria-label": name, "aria-pressed": part.key === selected };
    return svg("g", { class: marks, ...attributes }, ...children);
  }

  function label(part, x, y, prefix = "") {
    const moved = reached("update", part.layer) && part.new !== part.value;
    const text = prefix + written(weightOf(part)) + (moved ? (part.new > part.value ? " ↑" : " ↓") : "");
    const box = svg("rect", { y: y - 11.5, height: 23, rx: 11.5 });
    return button(part, "weight", text, box, svg("text", { x, y }, text));
  }

  function link(part) {
    const [from, to] = [places[part.source - 1], places[part.target - 1]];
    const [x1, x2] = [from.x + RADIUS, to.x - RADIUS];
    const carries = stage.phase === "backward" ? stage.layer === part.layer - 1 : stage.phase === "forward" && stage.layer === part.layer;
    const share = labelShare(sizes[part.layer - 1], sizes[part.layer]);
    // A link bends with its label, which gives way to a neuron, and stands midway where many links cross.
    const along = Math.min(sizes[part.layer - 1], sizes[part.layer]) > 2 ? 0.5 : share;
    const x = Math.min(Math.max(x1 + along * (x2 - x1), from.x + clearance(part.layer - 1)), to.x - clearance(part.layer));
    const y = from.y + share * (to.y - from.y);
    const line = svg("path", {
      class: classes("link", weightOf(part) < 0 && "negative", carries && "carrying", isChosen(part) && "chosen"),
      d: `M${x1} ${from.y}L${x} ${y}L${x2} ${to.y}`,
      "stroke-width": 1.5 + Math.min(Math.abs(weightOf(part)), 6) * 1.1,
    });
    return { line, label: label(part, x, y) };
  }

  function neuron(part) {
    const { x, y } = places[part.number - 1];
    const { values, layer } = part;
    const isOutput = layer === sizes.length - 1;
    const [forward, backward] = [reached("forward", layer), layer > 0 && reached("backward", layer)];
    const notes = [
      forward && layer > 0 && !backward && note("forward", x, y - RADIUS - 13, "a", values.a),
      backward && note("backward", x, y - RADIUS - 13, "δ", values.δ),
      isOutput && note("beside", x + RADIUS + 10, y - 11, "t", values.t),
      isOutput && reached("error", layer) && note("beside backward", x + RADIUS + 10, y + 11, "e", values.e),
    ];
    const output = forward ? written(Number(values.x.toFixed(3))) : "?";
    const body = [
      svg("circle", { class: "body", cx: x, cy: y, r: RADIUS }),
      svg("circle", { class: "glow", cx: x, cy: y, r: RADIUS, "fill-opacity": forward ? 0.3 * Math.min(Math.abs(values.x), 1) : 0 }),
      svg("text", { class: "name", x, y: y - 14 }, "x", svg("tspan", { dy: 3 }, part.number)),
      svg("text", { class: "output", x, y: y + 7 }, ` ${output}`),
    ];
    return [button(part, "neuron", `x${part.number} ${output}`, ...body), ...notes.filter(Boolean)];
  }

  const bias = (part) => label(part, places[part.target - 1].x, places[part.target - 1].y + RADIUS + 16, "b ");
  const all = [...parts.values()];
  const links = all.filter((part) => part.source).map(link);
  const focused = diagram.contains(document.activeElement) && document.activeElement.dataset.key;

  diagram.setAttribute("viewBox", `0 0 ${width} ${height}`);
  Object.assign(diagram.style, { maxHeight: `${tallest}px`, minWidth: `${width * LEAST_SCALE}px` });
  diagram.replaceChildren(
    ...links.map(({ line }) => line),
    ...all.filter((part) => part.values).flatMap(neuron),
    ...links.map(({ label }) => label),
    ...all.filter((part) => part.update && !part.source).map(bias),
  );
  fitLabels();
  if (focused) diagram.querySelector(`[data-key="${focused}"]`)?.focus();
}
