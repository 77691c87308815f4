// For two inputs: what a neuron answers all over their plane, with the patterns on top.

import { $, svg } from "../dom.js";
import { written } from "./stages.js";

const [LOW, HIGH] = [[217, 108, 18], [58, 118, 226]]; // as --negative and --positive
const canvas = $("#regions canvas");

/** The value between the grid's points, at shares of the plane's width and height. */
function between(values, side, across, up) {
  const [x, y] = [across * (side - 1), up * (side - 1)];
  const corner = Math.floor(y) * side + Math.floor(x);
  const along = (start) => values[start] + (x % 1) * (values[start + 1] - values[start]);
  return along(corner) + (y % 1) * (along(corner + side) - along(corner));
}

const middleOf = ([low, high]) => (low + high) / 2;

function paint(values, side, range) {
  const size = canvas.width;
  const picture = new ImageData(size, size);
  for (let pixel = 0; pixel < size * size; pixel++) {
    const value = between(values, side, ((pixel % size) + 0.5) / size, 1 - (Math.floor(pixel / size) + 0.5) / size);
    const lead = (value - middleOf(range)) / (range[1] - range[0] || 1);
    picture.data.set(lead > 0 ? HIGH : LOW, 4 * pixel);
    picture.data[4 * pixel + 3] = 85 + 170 * Math.min(Math.abs(lead), 0.5);
  }
  canvas.getContext("2d").putImageData(picture, 0, 0);
}

/** Shows the selected neuron, or else the first output. */
export function showRegions({ regions, patterns, pattern, layers }, selected) {
  $("#regions").hidden = !regions;
  if (!regions) return;
  const firstOutput = layers.at(-1)[0].number;
  const number = selected?.number ?? firstOutput;
  const range = regions.ranges[number - 1];
  paint(regions.outputs[number - 1], regions.side, range);
  $("#about-regions").textContent = `Blue: neuron ${number} puts out over ${written(middleOf(range))}`;
  const output = Math.max(number, firstOutput); // whose targets the dots show

  const share = (value, axis) => (100 * (value - regions.low[axis])) / (regions.high[axis] - regions.low[axis]);
  function mark({ inputs, targets }, index) {
    const [x, y, target] = [share(inputs[0], 0), 100 - share(inputs[1], 1), targets[output - firstOutput]];
    const dot = svg("circle", { cx: x, cy: y, r: patterns.length > 8 ? 4 : 6 });
    const kind = `${target > middleOf(regions.ranges[output - 1]) ? "positive" : "negative"} ${index === pattern ? "current" : ""}`;
    return svg("g", { class: kind }, dot, svg("text", { x, y }, written(Number(target.toFixed(1)))));
  }
  const axes = [svg("text", { class: "axis", x: 50, y: 96 }, "input 1 →"), svg("text", { class: "axis", transform: "translate(4 50) rotate(-90)" }, "input 2 →")];
  $("#regions svg").replaceChildren(...axes, ...patterns.map(mark));
}
