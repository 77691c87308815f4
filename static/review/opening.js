// Opens and closes the review. The sheet's id is in the address, so that reload, Back and Forward work.

import { $ } from "../dom.js";
import { notify } from "../notice.js";
import { ADDRESS, showSheetList } from "./list.js";
import { closeSheet, openSheet } from "./main.js";
import { newSheet } from "./sheet.js";
import { loadFile, loadSheet, removeUneditedBut, saveSheet } from "./shelf.js";

let fresh = null; // the sheet that was just read, which opens without waiting for the shelf
const otherTabs = new BroadcastChannel("inkdigit.review");

const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/** Gives an input that has been read its `id`, and puts it on the shelf unless it is there. */
export async function shelve(input, blocks) {
  const { id, file, picture } = Object.assign(input, { id: input.id ?? newId() });
  const sheet = (await loadSheet(id).catch(() => null)) ?? newSheet(id, file.name, picture.pages, blocks);
  saveSheet(sheet, file)
    .then(() => removeUneditedBut(id))
    .then(showSheetList, () => {}); // the review warns if it cannot save
  return { sheet, file };
}

export async function review(input, blocks) {
  fresh = await shelve(input, blocks);
  location.hash = ADDRESS + input.id;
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
  if (shelved) {
    otherTabs.postMessage(location.hash);
    return openSheet(shelved.sheet, shelved.file);
  }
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
  const shelved = fresh?.sheet.id === id ? fresh : await fromShelf(id);
  fresh = null;
  if (hash === location.hash) show(shelved);
}

// One tab at a time, or each would save its own edits over the other's.
otherTabs.onmessage = ({ data: hash }) => {
  if (hash !== location.hash) return;
  leaveReview();
  notify("This sheet is now open in another tab.");
};

$("#close-review").onclick = leaveReview;
addEventListener("hashchange", followAddress);
followAddress();
