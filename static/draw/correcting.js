// "That was …": keeps the selected number's ink under its true text.
// The unit is always a whole number, so that a piece of a split digit is never kept as a digit.

import { keep } from "../corrections/collection.js";
import { LABEL_RULE, imageOf, labelFor, labelText, strokesOf } from "../corrections/samples.js";
import { $ } from "../dom.js";

let [reading, number] = [null, null];
let isTyping = false;

export function offerCorrection(nextReading, nextNumber) {
  // An answer can come twice, or late, and must not wipe what is being typed.
  const isSame = nextReading.input === reading?.input && String(nextNumber?.box) === String(number?.box);
  [reading, number] = [nextReading, nextNumber];
  $("#correct").disabled = !number;
  $("#one-digit").disabled = number?.text.length !== 1;
  if (isSame || isTyping) return;
  $("#true-text").value = number?.text ?? "";
  $("#kept").textContent = "";
}

function keepAs(label) {
  const { input, numbers } = reading;
  try {
    const ink = input.file ? imageOf(input.picture, number, number.block) : strokesOf(input.strokes, number, numbers);
    keep([{ label, ...ink }]);
    isTyping = false;
    $("#true-text").value = label ?? "?";
    $("#kept").textContent = `Kept as ${[null, "?"].includes(label) ? "not a digit" : label} in your corrections.`;
  } catch (error) {
    $("#kept").textContent = `Not kept. ${error.message}`;
  }
}

function keepTyped() {
  const text = labelText($("#true-text").value);
  if (text) keepAs(labelFor(text, number.text));
  else $("#kept").textContent = `Not kept. ${LABEL_RULE}`;
}

$("#one-digit").onclick = ({ target }) => target.matches("button") && keepAs(Number(target.value));
$("#no-digit").onclick = () => keepAs(labelFor("?", number.text));
$("#keep").onclick = keepTyped;
$("#true-text").oninput = () => (isTyping = true);
for (const turningAway of ["pointerdown", "focusin"]) {
  addEventListener(turningAway, ({ target }) => (isTyping &&= $("#correct").contains(target)), true);
}
$("#true-text").onkeydown = ({ key }) => void (key === "Enter" && keepTyped());
