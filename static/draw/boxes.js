// The box around each character.

import { $, svg, withChildren } from "../dom.js";
import { grown, itemAt } from "../pictures/geometry.js";
import { onPad } from "./pad.js";

const ROOM = 4; // pad units between the ink and its box
const FOOT = 0.75; // share of a box's height below which points and commas are written
const CORNER = 1 / 3; // share of its width, on either side

function boxOnPad({ input }, { box }) {
  return grown(onPad(input, box), ROOM + (input.file ? 0 : $("#brush").valueAsNumber / 2));
}

/** The character that a tap selects, or -1. In a drawing, a tap in a box's lower corner is a decimal point. */
export function characterAt(reading, point) {
  const character = itemAt(reading.characters, point, (each) => boxOnPad(reading, each));
  if (!character) return -1;
  const [left, top, width, height] = boxOnPad(reading, character);
  const [across, down] = [(point[0] - left) / width, (point[1] - top) / height];
  const isPoint = reading.input.strokes && down > FOOT && Math.min(across, 1 - across) < CORNER;
  return isPoint ? -1 : reading.characters.indexOf(character);
}

export function showBoxes(reading, selected) {
  const characters = reading.input.file && !reading.input.picture ? [] : reading.characters;
  withChildren($("#boxes"), characters.length, () => svg("rect", { rx: 5 })).forEach((frame, index) => {
    const [x, y, width, height] = boxOnPad(reading, characters[index]);
    for (const [name, value] of Object.entries({ x, y, width, height })) {
      if (frame.getAttribute(name) !== String(value)) frame.setAttribute(name, value);
    }
    frame.classList.toggle("selected", index === selected);
    frame.classList.toggle("declined", characters[index].symbol === "?");
  });
}
