// Opens and closes the workspace. The pile's id is in the address, so that reload, Back and Forward work.

import { $ } from "../dom.js";
import { notify } from "../notice.js";
import { isPdf } from "../pictures/pdf.js";
import { nameFor } from "../pile/intake.js";
import { loadPile, newPile } from "../pile/shelf.js";
import { isFormFile } from "./form/files.js";
import { ADDRESS, showSheetList } from "./list.js";
import { closePile, openPile, takeFiles } from "./main.js";
import { workspace } from "./workspace.js";

const otherTabs = new BroadcastChannel("inkdigit.review");

function show(pile) {
  const left = workspace.pile;
  $("#home").hidden = Boolean(pile);
  $("#review").hidden = !pile;
  if (pile) {
    otherTabs.postMessage(location.hash);
    return openPile(pile);
  }
  closePile();
  showSheetList();
  if (!left) return;
  $("#choose").focus({ preventScroll: true });
  dispatchEvent(new CustomEvent("reviewclosed", { detail: left }));
}

export function review(pile) {
  history.pushState(null, "", ADDRESS + pile.about.id);
  show(pile);
}

function leaveReview() {
  history.pushState(null, "", location.pathname + location.search);
  show(null);
}

/** Files join the open pile, or start a new one. Only a lone picture goes to `onPad`, since it may be one number. */
export async function receive(files, onPad) {
  if (!workspace.pile) {
    if (files.length === 1 && !isFormFile(files[0]) && !(await isPdf(files[0]))) return onPad(files[0]);
    review(newPile({ name: nameFor(files.length > 1 ? files.filter((file) => !isFormFile(file)) : files) }));
  }
  await takeFiles(files);
}

async function followAddress() {
  const { hash } = location;
  const id = hash.startsWith(ADDRESS) && hash.slice(ADDRESS.length);
  if (id === workspace.pile?.about.id) return;
  const pile = id && (await loadPile(id));
  if (id && !pile) notify("That sheet is not in this browser. Choose its picture again.");
  if (hash === location.hash) show(pile);
}

// One tab at a time, or each would save its own edits over the other's.
otherTabs.onmessage = ({ data: hash }) => {
  if (hash !== location.hash) return;
  leaveReview();
  notify("This sheet is now open in another tab.");
};

$("#close-review").onclick = leaveReview;
addEventListener("storageblocked", () =>
  notify("Close the other tabs of inkdigit, so that your sheets can be opened."),
);
addEventListener("hashchange", followAddress);
followAddress();
