// The text field of a cell, on whichever screen, and the words and guesses that go with it.

import { html, percent } from "../dom.js";
import { guessesOf, isChecked, isWord, offeredText, stateOf } from "../pile/cells.js";
import { objectionTo } from "../pile/values.js";
import { keepFocus } from "./workspace.js";

let keyboard = "decimal"; // a phone's number pad is quick, but has no signs or letters

export function newField() {
  const attributes = { autocomplete: "off", spellcheck: false, enterkeyhint: "go", inputmode: keyboard };
  const field = html("input", { type: "text", size: 1, class: "cell", ...attributes });
  field.onfocus = () => field.select(); // so that typing replaces the text
  // A first click selects the whole cell too; a second one places the caret.
  field.onmousedown = (event) => {
    if (field === document.activeElement) return;
    event.preventDefault();
    field.focus();
  };
  return field;
}

export const isAllSelected = (field) => field.selectionStart === 0 && field.selectionEnd === field.value.length;

export function showInField(field, { cell, label }) {
  const text = isWord(cell) && !isChecked(cell) ? "" : offeredText(cell);
  if (field.value !== text) {
    field.value = text;
    if (field === document.activeElement) field.select();
  }
  field.className = `cell ${stateOf(cell)}`;
  field.ariaInvalid = stateOf(cell) === "doubtful";
  field.ariaLabel = label;
}

function howRead(cell) {
  const { text, confidence, box } = cell;
  if (!box) return "";
  if (isWord({ ...cell, edit: undefined })) return "A word, which is not read. You can type it.";
  if (!text.includes("?")) return `Read as ${text || "empty"}, ${percent(confidence)} sure.`;
  if (guessesOf(cell).length) return "Hard to read, so this is only a guess.";
  return /[^?\s]/.test(text) ? `Read in part, as ${text}` : "Could not be read.";
}

export function aboutSpot({ cell, field }) {
  const objection = field && !offeredText(cell).includes("?") ? objectionTo(offeredText(cell), field) : "";
  return `${howRead(cell)} ${objection}`.trim();
}

/** A button for each guess. `keys` are those that take them, where some do. */
export function showGuesses(holder, cell, take, keys = "") {
  const guesses = cell && guessesOf(cell).length > 1 ? guessesOf(cell) : [];
  const buttons = guesses.map((guess, index) => {
    const key = keys[index] ? html("kbd", { class: "for-keys", "aria-hidden": true }, keys[index]) : "";
    return Object.assign(html("button", {}, key, guess || "empty"), { onclick: () => take(guess) });
  });
  keepFocus(...buttons);
  holder.replaceChildren(...buttons);
}

const switches = [...document.querySelectorAll("#review .letters")];
keepFocus(...switches);
for (const button of switches) {
  button.onclick = () => {
    keyboard = keyboard === "text" ? "decimal" : "text";
    for (const each of switches) each.ariaPressed = keyboard === "text";
    for (const field of document.querySelectorAll("input.cell")) field.inputMode = keyboard;
  };
}
