// Reads a page again as it is cropped and turned, or a box of it into a cell. Typing goes on meanwhile.

import { $, counted } from "../dom.js";
import { notify } from "../notice.js";
import { readView } from "../pile/asking.js";
import { isDoubtful } from "../pile/cells.js";
import { cellsIn, isFirstView, withFirstView, withNewView } from "../pile/page.js";
import { pictureOfPage } from "../pile/pictures.js";
import { stampOf } from "../pile/queue.js";
import { spotNow, withCell } from "../pile/spots.js";
import { showProblem, workspace } from "./workspace.js";

const PATIENCE = 120_000; // milliseconds
const LOSES_MENDING = "A new reading of the page gives its tables a new shape, without your mending. Go on?";
let request = new AbortController();
let pending = null;

/** The view that is being read, which is on show ahead of the page's own. */
export const pendingView = () => pending;

export function cancelReading() {
  request.abort();
  pending = null;
  $("#busy").textContent = "";
}

/** Runs the one request that matters now. Resolves to its blocks, or to nothing if it fails or is overtaken. */
async function read(page, view) {
  request.abort();
  const { signal } = (request = new AbortController());
  $("#busy").textContent = "Reading…";
  showProblem($("#review-problem"), "");
  const [{ about }, patient] = [workspace.pile, AbortSignal.any([signal, AbortSignal.timeout(PATIENCE)])];
  const [{ value, reason }] = await Promise.allSettled([
    pictureOfPage(page).then((picture) => readView(picture, view, about, patient)),
  ]);
  if (signal.aborted) return null;
  cancelReading();
  showProblem($("#review-problem"), reason?.message ?? "");
  return value;
}

export async function changeView(page, change, redraw) {
  const { pile } = workspace;
  if (page.mended && !confirm(LOSES_MENDING)) return;
  const view = { ...(pending ?? page.view), ...change };
  const name = "crop" in change ? "cropping" : "turning";
  if (isFirstView(page, view)) {
    cancelReading();
    pile.perform(name, { pages: [withFirstView(page)] });
  } else {
    pending = view;
    redraw();
    const blocks = await read(page, view);
    const isUnwanted = blocks && !page.mended && pile.page(page.id).mended && !confirm(LOSES_MENDING);
    if (!blocks || isUnwanted) return pile === workspace.pile && workspace.screen === "table" && redraw();
    pile.perform(name, { pages: [{ ...withNewView(pile.page(page.id), view, blocks), stamp: stampOf(pile.about) }] });
  }
  const aside = pile.page(page.id).aside.edits.length;
  notify(aside ? `Kept aside until you return to the earlier view: ${counted(aside, "checked cell")}.` : "");
}

export async function readBox(spot, box) {
  const { pile } = workspace;
  const blocks = await read(spot.page, { crop: box, turn: spot.turn });
  const now = blocks && spotNow(pile, spot);
  if (!now) return;
  const cells = cellsIn(blocks).filter(({ text }) => text);
  const text = cells.map((cell) => cell.text).join(" ");
  const cell = cells.length === 1 ? cells[0] : { text, confidence: 0, doubtful: true };
  const edit = now.cell.edit === spot.cell.edit ? undefined : now.cell.edit; // what was typed meanwhile wins
  const page = withCell(now.page, now, { ...cell, doubtful: isDoubtful(cell), box, edit });
  pile.perform("reading a box", { pages: [{ ...page, mended: true }] });
}
