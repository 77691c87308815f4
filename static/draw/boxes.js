// The box around each digit.

import { $, html } from "../dom.js";
import { HEIGHT, WIDTH, onPad } from "./pad.js";

/** In the pad's units, with room for the brush. */
function boxesOf({ input, digits }) {
  if (input.file && !input.picture) return [];
  const room = 6 + (input.file ? 0 : $("#brush").valueAsNumber / 2);
  return digits.map(({ box }) => {
    const [x, y, width, height] = onPad(input, box);
    return { left: x - room, top: y - room, width: width + 2 * room, height: height + 2 * room };
  });
}

export function digitAt(reading, [x, y]) {
  return boxesOf(reading).findIndex(
    ({ left, top, width, height }) => x >= left && x <= left + width && y >= top && y <= top + height,
  );
}

export function showBoxes(reading, selected) {
  const frames = boxesOf(reading).map((box, index) => {
    const frame = html("div");
    for (const [side, whole] of Object.entries({ left: WIDTH, top: HEIGHT, width: WIDTH, height: HEIGHT })) {
      frame.style[side] = `${(100 * box[side]) / whole}%`;
    }
    frame.classList.toggle("selected", index === selected);
    frame.classList.toggle("declined", reading.digits[index].digit === null);
    return frame;
  });
  $("#boxes").replaceChildren(...frames);
}
