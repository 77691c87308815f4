// The workspace around its screens: the title, undo, the reading's progress, and files that are added.

import { $, counted } from "../dom.js";
import { notify } from "../notice.js";
import { addFiles } from "../pile/intake.js";
import { pagesIn, stopsIn } from "../pile/queue.js";
import { Reading } from "../pile/reading.js";
import { hasUnsavedWork } from "../pile/shelf.js";
import * as check from "./check-screen.js";
import * as columns from "./columns-screen.js";
import { isFormFile, openFormFile } from "./form/files.js";
import * as form from "./form/screen.js";
import { showHandover } from "./handover.js";
import * as improve from "./improve-screen.js";
import * as pages from "./pages-screen.js";
import * as table from "./table-screen.js";
import { go, showProblem, workspace, write } from "./workspace.js";

workspace.screens = { pages, form, check, table, columns, improve };
let reading = null;
let listening = new AbortController();
let intakes = 0; // lots of files that are still being taken in

export function openPile(pile) {
  closePile();
  workspace.pile = pile;
  reading = new Reading(pile, showAround);
  const { signal } = (listening = new AbortController());
  pile.addEventListener("change", update, { signal });
  pile.addEventListener("saved", ({ detail: saved }) => ($("#unsaved").hidden = saved), { signal });
  $("#unsaved").hidden = true;
  pile.set({}); // which finds out whether it can be saved, and starts the reading
  scrollTo(0, 0);
  const { screen, pageId } = history.state ?? {};
  const page = pile.page(pageId);
  const isOneSheet = new Set(pile.pages.map(({ fileId }) => fileId)).size === 1;
  go(screen ?? (isOneSheet ? "table" : "pages"), page && { page });
}

export function closePile() {
  go(null);
  reading?.stop();
  listening.abort();
  workspace.pile = null;
}

export async function takeFiles(files) {
  const { pile } = workspace;
  const [formFile, others] = [files.find(isFormFile), files.filter((file) => !isFormFile(file))];
  if (others.length) go("pages");
  intakes++;
  showAround();
  await addFiles(pile, others).finally(() => intakes--);
  if (pile !== workspace.pile) return;
  showAround();
  if (formFile) await openFormFile(formFile);
  else if (pile.pages.length === 1 && workspace.screen === "pages") go("table");
}

function update() {
  reading.follow();
  showAround();
  workspace.screens[workspace.screen]?.update();
}

function showAround() {
  const { pile } = workspace;
  const [count, waiting] = [pile.pages.length, pagesIn(pile, "waiting").length];
  write($("#sheet-name"), pile.about.name);
  write($("#stop-count"), String(stopsIn(pile).length || ""));
  for (const [button, verb, step] of [
    [$("#undo-step"), "Undo", pile.nextUndo],
    [$("#redo-step"), "Redo", pile.nextRedo],
  ]) {
    button.ariaDisabled = !step;
    button.title = step ? `${verb} ${step.name}` : "";
  }
  $("#reading").hidden = !waiting && !intakes;
  Object.assign($("#reading progress"), { max: count || 1, value: count - waiting });
  const done = `${count - waiting} of ${counted(count, "page")} read.`;
  write(
    $("#reading-state"),
    `${pile.about.stopped ? "Stopped" : "Reading"}: ${done}${intakes ? " More are being opened." : ""}`,
  );
  write($("#stop-reading"), pile.about.stopped ? "Go on" : "Stop");
  showProblem(
    $("#server-trouble"),
    reading.trouble && `${reading.trouble} Nothing is lost, and the page keeps trying.`,
  );
  showHandover();
}

function retrace(direction) {
  const step = workspace.pile[direction]();
  if (!step) return;
  notify(`${direction === "undo" ? "Undone" : "Redone"}: ${step.name}.`);
  const [page] = step.change.pages ?? [];
  workspace.screens[workspace.screen].retraced?.(page);
}

$("#undo-step").onclick = () => retrace("undo");
$("#redo-step").onclick = () => retrace("redo");
$("#stop-reading").onclick = () => workspace.pile.set({ about: { stopped: !workspace.pile.about.stopped } });
$("#review").addEventListener("click", ({ target }) => {
  const screen = target.closest("#screens button")?.value ?? target.dataset.go;
  if (screen) go(screen);
});

addEventListener("keydown", (event) => {
  const hasOwnUndo = event.target.matches("input:not(.cell)");
  if (!workspace.pile || hasOwnUndo || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if (letter !== "z" && letter !== "y") return;
  event.preventDefault();
  retrace(letter === "y" || event.shiftKey ? "redo" : "undo");
});

addEventListener("beforeunload", (event) => {
  if (intakes || hasUnsavedWork()) event.preventDefault();
});
