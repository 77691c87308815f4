// One page: its picture beside its tables, where any cell can be typed in and a table's shape mended.

import { $, counted, html, withChildren } from "../dom.js";
import { itemAt } from "../pictures/geometry.js";
import { EMPTY, isDoubtful, isWord } from "../pile/cells.js";
import { MENDS, pasted } from "../pile/mending.js";
import { titleOf, withBlock } from "../pile/page.js";
import { stampOf, stateOfPage, stopsAfter, stopsIn, tallyOf } from "../pile/queue.js";
import { checksOn } from "../pile/record.js";
import { spotNow, spotsOf, typeIn, withCell } from "../pile/spots.js";
import { aboutCheck } from "./check-screen.js";
import { followPointing, stopFraming } from "./cropping.js";
import { showCrop } from "./crops.js";
import { aboutSpot, showGuesses } from "./fields.js";
import { copyPart } from "./handover.js";
import { whyUnread } from "./pages-screen.js";
import { PagePicture, viewOf } from "./picture.js";
import { cancelReading, changeView, pendingView, readBox } from "./rereading.js";
import { fieldOf, neighbour, showTables } from "./table.js";
import { followTyping } from "./typing.js";
import { go, keepFocus, rememberPlace, setOptions, showProblem, workspace, write } from "./workspace.js";

const picture = new PagePicture($("#view"));
let pageId = null;
let current = null; // the selected spot

const page = () => workspace.pile.page(pageId) ?? workspace.pile.pages[0];
const spots = () => spotsOf(page(), workspace.pile.about.form);
const firstSpot = () => spots().find(({ cell }) => isDoubtful(cell)) ?? spots()[0];

export function show(target) {
  if (!workspace.pile.pages.length) return go("pages");
  turnTo(target?.page ?? page());
  fieldOf(target?.key ? target : firstSpot())?.focus();
}

export function leave() {
  cancelReading();
  stopFraming();
  showProblem($("#review-problem"), "");
  current = null;
}

export const retraced = (changed) => changed && changed.id !== pageId && show({ page: changed });

function turnTo({ id }) {
  if (id !== pageId) leave();
  pageId = id;
  rememberPlace(page());
  update();
}

function stateInWords({ about }) {
  if (stateOfPage(page(), about) === "waiting") return "This page waits to be read.";
  const why = whyUnread(page(), about);
  if (why) return `${why} You can type its values here.`;
  return about.form || page().blocks.length
    ? ""
    : "No writing was found here. Turn the page, or crop it to the numbers.";
}

export function update() {
  const { pile } = workspace;
  if (!page()) return go("pages");
  const [{ pages }, { form }] = [pile, pile.about];
  const view = pendingView() ?? viewOf(page(), form);
  const hadNone = !$("#tables input");
  showTables(page(), spots(), { onCopy: (part) => copyPart(page().blocks[part]), onLeaveOut });
  showProblem($("#page-state"), stateInWords(pile));
  picture.show(page(), view).catch(({ message }) => showProblem($("#review-problem"), message));
  setOptions(
    $("#page-number"),
    pages.map((each) => [each.id, titleOf(each)]),
    page().id,
  );
  $("#paging").hidden = pages.length === 1;
  $("#earlier").ariaDisabled = page() === pages[0];
  $("#later").ariaDisabled = page() === pages.at(-1);
  $("#whole").ariaDisabled = !view.crop;
  $("#crop").hidden = $("#whole").hidden = Boolean(form);
  $("#mends").hidden = Boolean(form) || !spots().length;
  $("#start-table").parentNode.hidden = Boolean(form) || page().blocks.length > 0;
  showChecks(form ? checksOn(page(), form) : []);
  showCurrent();
  if (hadNone && document.activeElement === document.body) fieldOf(firstSpot())?.focus();
}

function showChecks(checks) {
  withChildren($("#page-checks"), checks.length, () => html("li")).forEach((item, index) => {
    const check = checks[index];
    write(item, `${check.text}. ${aboutCheck(check)}${check.accepted ? " Accepted as the writer's mistake." : ""}`);
    item.className = check.fails ? "fails" : "quiet";
  });
}

function showCurrent() {
  const { pile } = workspace;
  current = spotNow(pile, current);
  picture.frame(spots(), [current?.key]);
  showCrop($("#enlarged"), current, 240);
  write($("#about-cell"), current ? `${current.label}. ${aboutSpot(current)}` : "Select a cell to see it enlarged.");
  showGuesses($("#cell-guesses"), current?.cell, accept);
  const [all, here] = [stopsIn(pile).length, tallyOf(page(), pile.about).stops.length];
  const share = all > here ? `, ${here} on this page` : "";
  write($("#progress"), all ? `${counted(all, "doubt")} to check${share}` : "No doubt is left");
  $("#loupe").classList.toggle("done", !all);
  $("#loupe").hidden = !spots().length;
}

function onLeaveOut(part) {
  const leftOut = !page().blocks[part].leftOut;
  workspace.pile.perform(leftOut ? "leaving a part out" : "putting a part back", {
    pages: [withBlock(page(), part, { leftOut })],
  });
}

/** Returns whether there was a stop to go to. */
function goToStop(end) {
  const stop = stopsAfter(workspace.pile, current ?? { page: page() })
    .filter(({ key }) => key !== current?.key)
    .at(end);
  if (stop?.check) go("check", stop);
  else if (stop) show(stop);
  return Boolean(stop);
}

/** After the last doubt comes the copy. In a cell that was never read, or with no doubts, Enter goes down. */
function accept(text = fieldOf(current)?.value) {
  if (!current) return goToStop(0);
  const { cell } = current;
  if (!isWord(cell)) typeIn(workspace.pile, current, text);
  if (cell.box && goToStop(0)) return;
  if (isDoubtful({ ...cell, edit: undefined })) $("#copy-sheet").focus();
  else neighbour(fieldOf(current), 1, 0)?.focus();
}

function reshape(name, change) {
  const { part, row, column } = current;
  const rows = change(page().blocks[part].rows, current, current.turn);
  document.activeElement.blur();
  workspace.pile.perform(name, { pages: [{ ...withBlock(page(), part, { kind: "table", rows }), mended: true }] });
  const nearest = spots().findLast((spot) => spot.part === part && spot.row <= row && spot.column <= column);
  fieldOf(nearest)?.focus();
}

/** A form's fields take a row or a column of values, in their order. */
function paste(range) {
  if (!current.field) return reshape("pasting", (rows, place) => pasted(rows, place, range));
  const [texts, rest] = [range.flat(), spots().slice(spots().findIndex(({ key }) => key === current.key))];
  const typed = (next, spot, index) => withCell(next, spot, { ...spot.cell, edit: texts[index] ?? spot.cell.edit });
  workspace.pile.perform("pasting", { pages: [rest.reduce(typed, page())] });
}

followTyping({
  onSelect(spot) {
    current = spot;
    showCurrent();
  },
  onEdit: (text) => typeIn(workspace.pile, current, text),
  onAccept: accept,
  onBack: () => goToStop(-1),
  onPaste: paste,
});

followPointing(picture, {
  onPick: (point) =>
    fieldOf(
      itemAt(
        spots().filter(({ cell }) => cell.box),
        point,
        ({ cell }) => cell.box,
      ),
    )?.focus(),
  onCrop: (crop) => changeView(page(), { crop }, update),
  onBox: (box) => current && readBox(current, box).then(() => fieldOf(current)?.focus()),
});

$("#mends").onclick = ({ target }) => {
  if (!target.value) return;
  target.parentNode.hidePopover();
  current ??= spots()[0];
  reshape(`“${target.textContent}”`, MENDS[target.value]);
};

$("#start-table").onclick = () => {
  const table = {
    kind: "table",
    turned: page().view.turn,
    box: [0, 0, 0, 0],
    rows: [
      [EMPTY, EMPTY],
      [EMPTY, EMPTY],
    ],
  };
  const started = { ...page(), blocks: [table], mended: true, stamp: stampOf(workspace.pile.about) };
  workspace.pile.perform("starting a table", { pages: [started] });
  fieldOf(spots()[0]).focus();
};

/** A form is matched at any turn, so there it only changes how the page is shown. */
function turn() {
  const { pile } = workspace;
  const change = { turn: ((pendingView() ?? viewOf(page(), pile.about.form)).turn + 90) % 360 };
  if (pile.about.form)
    pile.perform("turning", { pages: [{ ...page(), record: { cells: {}, ...page().record, ...change } }] });
  else changeView(page(), change, update);
}

function leaf(step) {
  const { pages } = workspace.pile;
  turnTo(pages[pages.indexOf(page()) + step] ?? page());
}

keepFocus($("#next"));
$("#next").onclick = () => accept();
$("#turn").onclick = turn;
$("#whole").onclick = () => page().view.crop && changeView(page(), { crop: null }, update);
$("#earlier").onclick = () => leaf(-1);
$("#later").onclick = () => leaf(1);
$("#page-number").onchange = ({ target }) => turnTo({ id: target.value });
