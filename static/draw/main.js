// The drawing page: joins its parts. An input is { strokes }, or a { file } that gains
// the server's `reply`, its decoded `picture`, and its `id` on the shelf.

import { $, copy } from "../dom.js";
import { onFiles } from "../pictures/choosing.js";
import { boxAround, centreOf } from "../pictures/geometry.js";
import { receive, review } from "../review/opening.js";
import { inputFrom, shelve } from "../review/pad.js";
import { announce, showAnswer } from "./answer.js";
import { characterAt, showBoxes } from "./boxes.js";
import { offerCorrection } from "./correcting.js";
import { curlCommand } from "./curl.js";
import { onExample } from "./examples.js";
import { History } from "./history.js";
import { showInside, wantsInside } from "./inside.js";
import { recall, remember } from "./memory.js";
import { showOnPad } from "./pad.js";
import { followPen } from "./pen.js";
import { Reader } from "./reader.js";
import { arranged, isSheet, splitsLastStroke } from "./reading.js";
import "./recheck.js";
import "./shortcuts.js";

const BLANK = { strokes: [] };
const history = new History(BLANK);
const reader = new Reader({ wantsInside, onReading, onLate, onProblem });
let reading = arranged(BLANK);
let selected = 0;

const withStroke = (stroke) => ({ strokes: [...history.present.strokes, stroke] });
const isBlank = (input) => input.strokes?.length === 0;

function refresh() {
  const input = history.present;
  remember(input);
  showOnPad(input);
  // Not `disabled`, which would take the keyboard's focus away.
  $("#undo").ariaDisabled = !history.past.length;
  $("#redo").ariaDisabled = !history.future.length;
  $("#clear").ariaDisabled = $("#copy-curl").ariaDisabled = isBlank(input);
  $("#copied").textContent = "";
  $("#open-review").hidden = true;
  $("#brush-control").hidden = Boolean(input.file);
  if (input.file || reading.input.file) showReading(arranged(BLANK), "Reading…");
  reader.ask(input);
}

function change(input) {
  history.push(input);
  refresh();
}

/** For inputs that come from the buttons, which on a phone are a screen below the answer. */
function changeInView(input) {
  change(input);
  $(".reading").scrollIntoView({ block: "nearest" });
  $(".sheet").scrollIntoView({ block: "nearest" });
}

function showReading(next, note) {
  if (next.input !== reading.input || !next.characters[selected]) selected = lastWritten(next);
  reading = next;
  $(".answer").classList.remove("late");
  select(selected, note);
}

/** The character under the pen, or else the last one. */
function lastWritten(next) {
  const stroke = next.input.strokes?.at(-1);
  const index = stroke ? characterAt(next, centreOf(boxAround(stroke))) : -1;
  return index >= 0 ? index : next.characters.length - 1;
}

function select(index, note) {
  selected = index;
  const character = reading.characters[selected];
  showAnswer(reading, selected, note);
  showBoxes(reading, selected);
  showInside(reading, character);
  offerCorrection(reading, character?.number);
}

function onReading(next, penIsDown) {
  $("#problem").hidden = true;
  if (isSheet(next)) {
    history.retract(); // so that the drawing is back when the review closes
    refresh();
    return shelve(next.input, false).then(review);
  }
  if (next.input.file) showPicture(next);
  showReading(penIsDown && splitsLastStroke(next) ? reading : next);
  if (!penIsDown) announce(reading, selected);
}

function showPicture({ input }) {
  shelve(input, true);
  remember(input);
  showOnPad(input);
  $("#open-review").hidden = false;
  $("#open-review").onclick = () => shelve(input, true).then(review);
}

function onLate() {
  $(".answer").classList.add("late");
  if (history.present.strokes && $("#problem").hidden) $("#verdict").textContent = "Waiting for the server…";
  offerCorrection(reading, null);
}

function onProblem({ message, passing, status }) {
  showReading(arranged(BLANK), "No answer.");
  const text = message + (passing ? " Nothing is lost, and the page keeps trying." : "");
  if ($("#problem").textContent !== text) $("#problem").textContent = text; // or each try would be announced
  $("#problem").hidden = false;
  $("#retry").hidden = !(status >= 500) || passing; // the input is not at fault, and the page has given up
}

// A picture is never drawn over: a swipe across it scrolls the page.
followPen($("#pad"), {
  onMove(stroke) {
    if (history.present.file) return;
    const input = withStroke(stroke);
    reader.askWhileDrawing(input); // first, so that the server works while we paint
    showOnPad(input);
  },
  onLift: (stroke) => history.present.file || change(withStroke(stroke)),
  onTap(point) {
    const index = characterAt(reading, point);
    if (index >= 0) select(index);
    else if (history.present.strokes) change(withStroke([point]));
  },
});
onExample((strokes) => changeInView({ strokes }));
onFiles((files) => receive(files, (file) => changeInView({ file })));
addEventListener("reviewclosed", async ({ detail: pile }) => {
  const isOnPad = history.present.id === pile.about.id && pile.pages.length === 1;
  if (isOnPad && (pile.pages[0].first || history.present.isUpright)) change(await inputFrom(pile));
});

$("#undo").onclick = () => history.undo() && refresh();
$("#redo").onclick = () => history.redo() && refresh();
$("#clear").onclick = () => isBlank(history.present) || change(BLANK);
$("#retry").onclick = () => {
  $("#verdict").textContent = "Asking again…";
  reader.ask(history.present);
};
$("#digits").onchange = (event) => select(Number(event.target.value));
$("#inside").ontoggle = () => $("#inside").open && reader.ask(history.present);

$("#copy-curl").onclick = async () => {
  if (isBlank(history.present)) return;
  const copied = await copy(curlCommand(history.present));
  $("#copied").textContent = copied ? "Copied." : "The browser refused to copy.";
};

const recalled = await recall();
if (recalled && !isBlank(recalled) && isBlank(history.present)) history.push(recalled);
refresh();
