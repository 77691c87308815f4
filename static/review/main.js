// The review of one sheet: joins its picture, its tables and its buttons.

import { $, counted } from "../dom.js";
import { notify } from "../notice.js";
import { itemAt } from "../pictures/geometry.js";
import { pictureOf } from "../pictures/pages.js";
import { followPointing, setCropping } from "./cropping.js";
import { copyBlocks, downloadSheet, keepEdits } from "./handover.js";
import { showLoupe, showProgress } from "./loupe.js";
import { markFrame, showFrames, showPicture } from "./picture.js";
import { readView } from "./rereading.js";
import { blocksOf, cellsOf, isDoubtful, nextDoubtful, replaceReading, textOf } from "./sheet.js";
import { saveSheet } from "./shelf.js";
import { fieldOf, neighbour, showCell, showTables } from "./table.js";
import { followTyping } from "./typing.js";

let sheet, file;
let picture = null; // of the page on show, once it has loaded
let loading = null; // that picture, or null if it failed or the page was left
let view = null; // on show; it is ahead of the page's own while that is read again
let current = null; // the selected cell and its place
let request = new AbortController();

const page = () => sheet.pages[sheet.pageIndex];

export function openSheet(nextSheet, nextFile) {
  [sheet, file] = [nextSheet, nextFile];
  $("#sheet-name").textContent = sheet.name;
  $("#paging").hidden = sheet.pages.length === 1;
  const options = sheet.pages.map((_, index) => new Option(`${index + 1} of ${sheet.pages.length}`));
  $("#page-number").replaceChildren(...options);
  scrollTo(0, 0);
  showPage(sheet.pageIndex);
  const first = cellsOf(page()).find(isDoubtful);
  (fieldOf(first) ?? $("#copy-sheet")).focus();
}

export function closeSheet() {
  request.abort();
  picture = current = null;
}

function save() {
  const warn = (failed) => () => ($("#unsaved").hidden = !failed);
  saveSheet(sheet, file).then(warn(false), warn(true));
}

/** Runs the one request that matters now, and says what is going on over the picture. */
async function waitFor(work, doing) {
  request.abort();
  const { signal } = (request = new AbortController());
  $("#busy").textContent = doing;
  $("#review-problem").hidden = true;
  const [{ value, reason }] = await Promise.allSettled([work(signal)]);
  if (signal.aborted) return null;
  $("#busy").textContent = "";
  if (!reason) return value;
  $("#review-problem").hidden = false;
  $("#review-problem").textContent = reason.message;
  showView(page().view);
  return null;
}

function showView(next) {
  view = next;
  setCropping(false);
  showPicture(picture, view);
  $("#whole").ariaDisabled = !view.crop;
}

function showCells() {
  current = null;
  showTables(page().blocks, { onCopy: (block) => copyBlocks([block]), onLeaveOut });
  showFrames(page());
  showLoupe(picture, current);
  showProgress(sheet);
}

function onLeaveOut(block) {
  block.leftOut = !block.leftOut;
  showCells();
  save();
}

async function showPage(index) {
  if (!sheet.pages[index]) return;
  [sheet.pageIndex, picture] = [index, null];
  $("#page-number").selectedIndex = index;
  $("#earlier").ariaDisabled = index === 0;
  $("#later").ariaDisabled = index === sheet.pages.length - 1;
  showView(page().view);
  showCells();
  save();
  loading = waitFor(() => pictureOf(file, index + 1), "Loading the picture…");
  const loaded = await loading;
  if (!loaded) return;
  picture = loaded;
  showView(view);
  showLoupe(picture, current);
}

async function changeView(change) {
  if (!picture && !(await loading)) return;
  showView({ ...view, ...change });
  const { first } = page();
  const isFirst = !view.crop && view.turn === first.view.turn;
  const read = (signal) => (isFirst ? first.blocks : readView(picture, sheet.pageIndex + 1, view, signal));
  const blocks = await waitFor(read, "Reading…");
  if (!blocks) return;
  replaceReading(page(), { view, blocks });
  showCells();
  save();
  const aside = page().editsAside.length;
  notify(aside ? `Kept aside until you return to the earlier view: ${counted(aside, "checked cell")}.` : "");
}

function select(place) {
  if (current) markFrame(current.cell, false);
  current = place;
  markFrame(current.cell, true);
  showLoupe(picture, current);
}

function edit(text) {
  current.cell.edit = text;
  showCell(current.cell);
  select(current);
  showProgress(sheet);
  save();
}

/** Returns whether there was a doubtful cell to go to. */
function goToDoubtful(step) {
  const next = nextDoubtful(sheet, current?.cell, step);
  if (next && next.pageIndex !== sheet.pageIndex) showPage(next.pageIndex);
  fieldOf(next?.cell)?.focus();
  return Boolean(next);
}

function step(down, across) {
  fieldOf(neighbour(blocksOf(page()), current, down, across))?.focus();
}

/** After the last doubtful cell comes the copy. With none to begin with, Enter goes down, as in a spreadsheet. */
function accept() {
  if (current) edit(textOf(current.cell));
  if (goToDoubtful(1)) return;
  if (!current || isDoubtful({ ...current.cell, edit: undefined })) $("#copy-sheet").focus();
  else step(1, 0);
}

followTyping({ onSelect: select, onEdit: edit, onAccept: accept, onBack: () => goToDoubtful(-1), onStep: step });
followPointing({
  onPick: (point) => fieldOf(itemAt(cellsOf(page()), point))?.focus(),
  onCrop: (crop) => changeView({ crop }),
});

$("#turn").onclick = () => changeView({ turn: (view.turn + 90) % 360 });
$("#whole").onclick = () => view.crop && changeView({ crop: null });
$("#earlier").onclick = () => showPage(sheet.pageIndex - 1);
$("#later").onclick = () => showPage(sheet.pageIndex + 1);
$("#page-number").onchange = ({ target }) => showPage(target.selectedIndex);
$("#copy-sheet").onclick = () => copyBlocks(sheet.pages.flatMap(blocksOf));
$("#formats").onclick = ({ target }) => target.value && downloadSheet(sheet, target.value);
$("#keep-edits").onclick = () => keepEdits(sheet, file);
