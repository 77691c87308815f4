// Opens and closes the review. The sheet's id is in the address, so that reload, Back and Forward work.

import { $ } from "../dom.js";
import { notify } from "../notice.js";
import { ADDRESS, showSheetList } from "./list.js";
import { closeSheet, openSheet } from "./main.js";
import { newSheet } from "./sheet.js";
import { loadFile, loadSheet, removeUneditedBut, saveSheet } from "./shelf.js";

let fresh = null; // the sheet that was just read, which opens without waiting for the shelf

/** Makes a sheet of a file that has been read. */
export function shelve({ file, picture }, blocks) {
  const sheet = newSheet(file.name, picture.pages, blocks);
  saveSheet(sheet, file)
    .then(() => removeUneditedBut(sheet.id))
    .then(showSheetList, () => {}); // the review warns if it cannot save
  return { id: sheet.id, sheet, file };
}

export function review(shelved) {
  fresh = shelved;
  location.hash = ADDRESS + shelved.id;
}

export function leaveReview() {
  if (!location.hash) return;
  history.pushState(null, "", location.pathname + location.search);
  show(null);
}

function show(shelved) {
  const wasOpen = !$("#review").hidden;
  $("#home").hidden = Boolean(shelved);
  $("#review").hidden = !shelved;
  if (shelved) return openSheet(shelved.sheet, shelved.file);
  closeSheet();
  showSheetList();
  if (wasOpen) $("#choose").focus({ preventScroll: true });
}

async function fromShelf(id) {
  const [sheet, file] = await Promise.all([loadSheet(id), loadFile(id)]).catch(() => []);
  if (sheet && file) return { sheet, file };
  notify("That sheet is not in this browser. Choose its picture again.");
  return null;
}

async function followAddress() {
  const { hash } = location;
  if (!hash.startsWith(ADDRESS)) return show(null);
  const id = hash.slice(ADDRESS.length);
  const shelved = fresh?.id === id ? fresh : await fromShelf(id);
  fresh = null;
  if (hash === location.hash) show(shelved);
}

$("#close-review").onclick = leaveReview;
addEventListener("hashchange", followAddress);
followAddress();
