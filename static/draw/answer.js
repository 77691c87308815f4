// The answer: the digits, a sentence on the selected one, and its ten outputs as bars.

import { $, html } from "../dom.js";

// Rounded down, so that the page claims no certainty that the network lacks.
const percent = (share) => `${Math.floor(share * 100)}%`;

function verdict({ digit, confidence, outputs, reason }) {
  if (digit !== null) return `Read as ${digit}, ${percent(confidence)} sure.`;
  if (reason === "uncertain") {
    const guess = outputs.indexOf(Math.max(...outputs));
    return `Too unsure to say. The best guess is ${guess}, at only ${percent(confidence)}.`;
  }
  return reason === "blank" ? "There is too little ink to read." : "This does not look like a digit.";
}

function sentence({ input, digits }, selected) {
  if (digits.length > 1) return `Digit ${selected + 1} of ${digits.length}. ${verdict(digits[selected])}`;
  if (digits.length) return verdict(digits[0]);
  if (input.file) return "No ink was found in this picture.";
  return input.strokes.length ? "There is too little ink to read." : "The answer appears as you draw.";
}

function showDigits(digits, selected) {
  const group = $("#digits");
  // The buttons are reused, so that the one with the keyboard's focus keeps it.
  while (group.children.length > digits.length) group.lastChild.remove();
  while (group.children.length < digits.length) {
    const radio = html("input", { type: "radio", name: "digit", value: group.children.length });
    group.append(html("label", {}, radio, html("span")));
  }
  digits.forEach(({ digit }, index) => {
    const [radio, text] = group.children[index].children;
    radio.checked = index === selected;
    radio.ariaLabel = digit === null ? "? (declined)" : null;
    text.textContent = digit ?? "?";
  });
  group.style.setProperty("--count", digits.length || 1);
}

function showBars(answer) {
  [...$("#bars").children].forEach((column, digit) => {
    const output = answer?.outputs[digit] ?? 0;
    column.style.setProperty("--output", output);
    column.classList.toggle("best", digit === answer?.digit);
    column.querySelector("small").textContent = output >= 0.01 ? percent(output) : "";
  });
}

export function showAnswer(reading, selected, note) {
  showDigits(reading.digits, selected);
  showBars(reading.digits[selected]);
  $("#verdict").textContent = note ?? sentence(reading, selected);
}

/** For screen readers. */
export function announce(reading, selected) {
  const spelt = reading.digits.map(({ digit }) => digit ?? "unknown").join(" ");
  $("#announcement").textContent = reading.digits.length > 1 ? `Read as ${spelt}.` : sentence(reading, selected);
}
