// The drawing page: joins its parts. An input is either { strokes } or { file, picture }.

import { $, copy } from "../dom.js";
import { announce, showAnswer } from "./answer.js";
import { digitAt, showBoxes } from "./boxes.js";
import { keep } from "./collection.js";
import { curlCommand } from "./curl.js";
import { onExample } from "./examples.js";
import { History } from "./history.js";
import { showInside } from "./inside.js";
import { showOnPad } from "./pad.js";
import { followPen } from "./pen.js";
import { onPicture } from "./pictures.js";
import { Reader, read } from "./reader.js";
import "./shortcuts.js";

const BLANK = { strokes: [] };
const history = new History(BLANK);
const reader = new Reader({ wantsInside: () => $("#inside").open, onReading, onProblem });
let reading = { input: BLANK, digits: [] };
let selected = 0;

const withStroke = (stroke) => ({ strokes: [...(history.present.strokes ?? []), stroke] });
const isBlank = (input) => input.strokes?.length === 0;

function refresh() {
  const input = history.present;
  showOnPad(input);
  // Not `disabled`, which would take the keyboard's focus away.
  $("#undo").ariaDisabled = !history.past.length;
  $("#redo").ariaDisabled = !history.future.length;
  $("#clear").ariaDisabled = $("#copy-curl").ariaDisabled = isBlank(input);
  $("#kept").textContent = $("#copied").textContent = "";
  if (input.file) showReading({ input: BLANK, digits: [] }, "Reading the picture…");
  reader.ask(input);
}

function change(input) {
  history.push(input);
  refresh();
}

function showReading(next, note) {
  // The last digit is the one being written.
  if (next.input !== reading.input) selected = next.digits.length - 1;
  reading = next;
  select(selected, note);
}

function select(index, note) {
  selected = index;
  showAnswer(reading, selected, note);
  showBoxes(reading, selected);
  showInside(reading.digits[selected]?.inside);
  $("#correct").disabled = !reading.digits.length;
}

function onReading(next, penIsDown) {
  $("#problem").hidden = true;
  showReading(next);
  if (!penIsDown) announce(reading, selected);
}

function onProblem(message) {
  showReading({ input: BLANK, digits: [] }, "No answer.");
  $("#problem").hidden = false;
  $("#problem p").textContent = message + (history.present.file ? "" : " Your drawing is still here.");
}

followPen($("#pad"), {
  onMove(stroke) {
    const input = withStroke(stroke);
    reader.askWhileDrawing(input); // first, so that the server works while we paint
    showOnPad(input);
  },
  onLift: (stroke) => change(withStroke(stroke)),
  onTap(point) {
    const index = digitAt(reading, point);
    if (index >= 0 && reading.digits.length > 1) select(index);
    else if (!history.present.file) change(withStroke([point]));
  },
});
onExample((strokes) => change({ strokes }));
onPicture(change);

$("#undo").onclick = () => history.undo() && refresh();
$("#redo").onclick = () => history.redo() && refresh();
$("#clear").onclick = () => isBlank(history.present) || change(BLANK);
$("#retry").onclick = window.ononline = refresh;
$("#digits").onchange = (event) => select(Number(event.target.value));
$("#inside").ontoggle = () => $("#inside").open && reader.ask(history.present);

$("#correct").onclick = async ({ target }) => {
  if (!target.matches("button")) return;
  const index = selected;
  try {
    // Only the longer answer says which ink belongs to which digit.
    const { strokes, image } = (await read(reading.input, true)).digits[index];
    const label = JSON.parse(target.value);
    keep({ label, ...(strokes ? { strokes } : { image }) });
    $("#kept").textContent = `Kept as ${label ?? "not a digit"} in your corrections.`;
  } catch (error) {
    $("#kept").textContent = `Not kept. ${error.message}`;
  }
};

$("#copy-curl").onclick = async () => {
  if (isBlank(history.present)) return;
  const copied = await copy(curlCommand(history.present));
  $("#copied").textContent = copied ? "Copied." : "The browser refused to copy.";
};

refresh();
