// The queue of doubts: one stop at a time, over the whole pile.

import { $, counted, html, withChildren } from "../dom.js";
import { guessesOf, offeredText } from "../pile/cells.js";
import { titleOf } from "../pile/page.js";
import { pictureOfPage } from "../pile/pictures.js";
import { pagesIn, stopsAfter, stopsIn, tallyOf } from "../pile/queue.js";
import { checksOn, withAccepted } from "../pile/record.js";
import { spotNow, spotsOf, typeIn, withCell } from "../pile/spots.js";
import { showCrop } from "./crops.js";
import { aboutSpot, isAllSelected, newField, showGuesses, showInField } from "./fields.js";
import { whyUnread } from "./pages-screen.js";
import { PagePicture, viewOf } from "./picture.js";
import { go, keepFocus, workspace, write } from "./workspace.js";

const GUESS_KEYS = "abc"; // digits would be taken for typing
const picture = new PagePicture($("#stop-view"));
let stop = null; // it stays on show while it is typed in, although it is then no longer doubtful
let spots = []; // the stop's cell, or its check's fields
let editsOnArrival = [];
let trail = []; // the stops before it

const inputs = () => [...$("#stop-cells").querySelectorAll("input")];

export function show(target) {
  trail = [];
  arriveAt(target?.key ? target : stopsAfter(workspace.pile, target)[0]);
}

export const retraced = (page) => page && show({ page });

function arriveAt(next) {
  stop = next;
  render();
  if (!stop) {
    $("#no-stop").focus();
    return;
  }
  editsOnArrival = spots.map(({ cell }) => cell.edit);
  inputs()[0].focus({ preventScroll: true });
  inputs()[0].select();
  $("#stop").scrollIntoView({ block: "nearest" });
  const ahead = stopsAfter(workspace.pile, stop).find(({ page }) => page.id !== stop.page.id);
  if (ahead) pictureOfPage(ahead.page); // so that it is decoded by the time it is needed
}

function stopNow() {
  const { pile } = workspace;
  if (!stop?.check) return spotNow(pile, stop);
  const page = pile.page(stop.page.id);
  const check = page && pile.about.form && checksOn(page, pile.about.form).find(({ text }) => text === stop.check.text);
  return check && { ...stop, page, check };
}

export function update() {
  const [first] = stopNow() ? [] : stopsIn(workspace.pile);
  if (first) arriveAt(first);
  else render();
}

function newFigure(index) {
  const field = newField();
  field.oninput = () => typeIn(workspace.pile, spots[index], field.value);
  return html("label", {}, html("span", { class: "quiet" }), html("span", { class: "crop" }), field);
}

export function aboutCheck({ outcome, fails }) {
  if (!outcome) return "Not worked out: a number is missing.";
  return fails ? `It fails: ${outcome.left} on the left, ${outcome.right} on the right.` : "✓ It holds.";
}

function render() {
  const { pile } = workspace;
  stop = stopNow();
  $("#stop").hidden = $("#stop-view").hidden = !stop;
  $("#no-stop").hidden = Boolean(stop);
  if (!stop) return showEnd(pile);
  const { page, check } = stop;
  const all = spotsOf(page, pile.about.form);
  spots = check ? check.fields.map((field) => all.find((spot) => spot.field === field)) : [stop];
  withChildren($("#stop-cells"), spots.length, newFigure).forEach(({ children: [name, crop, field] }, index) => {
    write(name, check ? spots[index].label : "");
    showCrop(crop, spots[index], 320);
    showInField(field, spots[index]);
  });
  $("#stop").classList.toggle("of-check", Boolean(check));
  write($("#stop-name"), check?.text ?? stop.label);
  write($("#stop-page"), titleOf(page));
  write($("#stop-about"), check ? aboutCheck(check) : aboutSpot(stop));
  $("#stop-about").className = check ? (check.fails ? "fails" : "holds") : "quiet";
  showGuesses($("#stop-guesses"), stop.cell, accept, GUESS_KEYS);
  $("#stop-accept").hidden = Boolean(check?.fails);
  $("#stop-mistake").hidden = !check?.fails;
  $("#stop-back").ariaDisabled = !trail.length;
  const help = check
    ? "Compare each number with its picture, and type over one that is misread. Enter goes on."
    : "If it is right, press Enter. If not, type over it, or press a guess's letter.";
  write($("#stop-help"), help);
  const checked = pile.pages.reduce((sum, each) => sum + tallyOf(each, pile.about).checked, 0);
  $("#stop-progress").value = checked / (checked + stopsIn(pile).length) || 0;
  picture.show(page, viewOf(page, pile.about.form), true).catch(() => undefined); // the crop says so
  picture.frame(
    spots,
    spots.map(({ key }) => key),
  );
}

function showEnd(pile) {
  const [waiting, unread] = [pagesIn(pile, "waiting").length, pagesIn(pile, "failed", "unmatched")];
  write($("#no-stop-title"), waiting ? "Nothing to check just now" : "✓ Every doubt is checked");
  const rest = unread.length ? `${counted(unread.length, "page")} gave no values.` : "The spreadsheet is ready.";
  write(
    $("#no-stop-advice"),
    waiting ? `${counted(waiting, "page")} still to read. Doubts come up here as they are found.` : rest,
  );
  const newItem = () =>
    html("li", { class: "row apart" }, html("span"), html("button", { class: "small" }, "Type it by hand"));
  withChildren($("#unread-pages"), unread.length, newItem).forEach(({ children: [words, button] }, index) => {
    write(words, `${titleOf(unread[index])}: ${whyUnread(unread[index], pile.about)}`);
    button.onclick = () => go("table", { page: unread[index] });
  });
}

function moveOn() {
  trail.push(stop);
  arriveAt(stopsAfter(workspace.pile, stop)[0]);
}

function accept(text = inputs()[0].value) {
  if (!stop.check) typeIn(workspace.pile, stop, text);
  moveOn();
}

/** The check stays in the download as failed. The person has compared all its fields, so they count as checked. */
function acceptMistake() {
  const { pile } = workspace;
  const page = spots.reduce(
    (next, spot) => withCell(next, spot, { ...spot.cell, edit: offeredText(spot.cell) }),
    stop.page,
  );
  const check = checksOn(page, pile.about.form).find(({ text }) => text === stop.check.text);
  pile.perform("accepting a writer's mistake", { pages: [withAccepted(page, check)] });
  moveOn();
}

const back = () => trail.length && arriveAt(trail.pop());

function enter({ target, shiftKey, ctrlKey, metaKey }) {
  if (shiftKey) back();
  else if (!stop.check?.fails) accept();
  else if (ctrlKey || metaKey) acceptMistake();
  else (inputs()[inputs().indexOf(target) + 1] ?? $("#stop-mistake")).focus();
}

$("#stop-cells").onkeydown = (event) => {
  const { key, target } = event;
  if (event.isComposing) return;
  const isUntouched = stop.cell && isAllSelected(target) && !(event.ctrlKey || event.metaKey || event.altKey);
  const guess =
    isUntouched && guessesOf(stop.cell).length > 1 ? guessesOf(stop.cell)[GUESS_KEYS.indexOf(key)] : undefined;
  if (key !== "Enter" && key !== "Escape" && guess === undefined) return;
  event.preventDefault();
  if (event.repeat) return; // a held key would accept cells that nobody has seen
  const index = inputs().indexOf(target);
  if (key === "Escape") typeIn(workspace.pile, spots[index], editsOnArrival[index]);
  else if (key === "Enter") enter(event);
  else accept(guess);
};

keepFocus($("#stop-accept"), $("#stop-back"), $("#stop-skip"));
$("#stop-accept").onclick = () => accept();
$("#stop-mistake").onkeydown = (event) => (event.repeat ? event.preventDefault() : undefined);
$("#stop-mistake").onclick = acceptMistake;
$("#stop-back").onclick = back;
$("#stop-skip").onclick = moveOn;
$("#stop-page").onclick = () => go("table", spots[0]);
$("#finish").onclick = () => $("#formats [value=xlsx]").click();
