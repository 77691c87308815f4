// The answer: its text, a sentence on the selected character, and that one's ten outputs as bars.

import { $, html, percent, withChildren } from "../dom.js";
import { namedDigit } from "./reading.js";

const SIGN_NAMES = {
  ".": "a point",
  ",": "a comma",
  "-": "a minus",
  "+": "a plus",
  "/": "a slash",
  ":": "a colon",
  "×": "a times sign",
  "÷": "a division sign",
  "=": "an equals sign",
  "(": "an opening bracket",
  ")": "a closing bracket",
};

const nameOf = (symbol) => SIGN_NAMES[symbol] ?? symbol;

function verdict(character) {
  const { symbol, confidence, reason } = character;
  if (symbol !== "?") return `Read as ${nameOf(symbol)}, ${percent(confidence)} sure.`;
  if (reason === "blank") return "There is too little ink to read.";
  if (reason !== "uncertain") return "This does not look like a digit or a sign.";
  const guess = namedDigit(character);
  return `Too unsure to say.${guess === null ? "" : ` The best guess is ${guess}, at only ${percent(confidence)}.`}`;
}

function sentence({ input, characters }, selected) {
  const which = characters.length > 1 ? `Character ${selected + 1} of ${characters.length}. ` : "";
  if (characters.length) return which + verdict(characters[selected]);
  if (input.file) return "No writing was found in this picture.";
  return input.strokes.length ? "There is too little ink to read." : "The answer appears as you draw.";
}

/** The white space before a character, and the radio button that selects it. */
function slot(index) {
  const radio = html("input", { type: "radio", name: "character", value: index });
  return html("span", {}, "", html("label", {}, radio, html("span", {}, "")));
}

function write(node, text) {
  if (node.data !== text) node.data = text; // unchanged text costs the browser no new layout
}

function showText({ text, characters }, selected) {
  const group = $("#digits");
  withChildren(group, characters.length, slot).forEach(({ childNodes: [gap, label] }, index) => {
    const [{ symbol, before }, [radio, face]] = [characters[index], label.children];
    write(gap, before);
    write(face.firstChild, symbol);
    radio.checked = index === selected;
    radio.ariaLabel = symbol === "?" ? "? (declined)" : nameOf(symbol);
  });
  const lines = text.split("\n");
  group.style.setProperty("--lines", lines.length);
  group.style.setProperty("--longest", Math.max(1, ...lines.map((line) => line.length)));
}

function showBars(character) {
  [...$("#bars").children].forEach((column, digit) => {
    const output = character?.outputs[digit] ?? 0;
    column.style.setProperty("--output", output);
    column.classList.toggle("best", digit === character?.digit);
    column.querySelector("small").textContent = output >= 0.01 ? percent(output) : "";
  });
}

export function showAnswer(reading, selected, note) {
  showText(reading, selected);
  showBars(reading.characters[selected]);
  $("#verdict").textContent = note ?? sentence(reading, selected);
}

/** For screen readers. */
export function announce(reading, selected) {
  const spelt = ({ text }) => [...text].map((symbol) => (symbol === "?" ? "unknown" : nameOf(symbol))).join(" ");
  const whole = `Read as ${reading.numbers.map(spelt).join("; ")}.`;
  $("#announcement").textContent = reading.characters.length > 1 ? whole : sentence(reading, selected);
}
