// The list of pages, with each one's state and what is left to check on it.

import { $, counted, html, withChildren } from "../dom.js";
import { notify } from "../notice.js";
import { titleOf } from "../pile/page.js";
import { pagesIn, stateOfPage, stopsIn, tallyOf } from "../pile/queue.js";
import { go, workspace, write } from "./workspace.js";

const REASONS = { other_form: "This does not look like the form.", blank: "This page is blank." };

/** Why a page has no values, as a sentence, or "". */
export function whyUnread(page, about) {
  const state = stateOfPage(page, about);
  if (state === "failed") return page.problem.message;
  if (state !== "unmatched") return "";
  return REASONS[page.record.reason] ?? `This page could not be read: ${page.record.reason.replaceAll("_", " ")}.`;
}

/** Gives a class and words. */
function badgeOf(page, about) {
  const [state, { stops }] = [stateOfPage(page, about), tallyOf(page, about)];
  if (state === "waiting") return ["waiting", "Waiting"];
  if (state === "failed") return ["unread", "Not read"];
  if (state === "unmatched") return ["unread", "Unmatched"];
  if (stops.length) return ["doubtful", `${stops.length} to check`];
  if (!about.form && !page.blocks.length) return ["unread", "Nothing found"];
  return ["done", state === "typed" ? "✓ Typed" : "✓ Done"];
}

function newRow() {
  const retry = html("button", { class: "small" }, "Try again");
  const remove = html("button", { class: "link" }, "×");
  return html("li", {}, html("button", { class: "link" }), html("span"), remove, html("p", { class: "quiet" }), retry);
}

function showRow(row, page) {
  const { pile } = workspace;
  const [open, badge, remove, why, retry] = row.children;
  const [look, words] = badgeOf(page, pile.about);
  write(open, titleOf(page));
  write(badge, words);
  write(why, whyUnread(page, pile.about));
  badge.className = `badge ${look}`;
  remove.ariaLabel = remove.title = `Remove ${titleOf(page)}`;
  retry.hidden = stateOfPage(page, pile.about) !== "failed";
  open.onclick = () => go("table", { page });
  retry.onclick = () => pile.set({ pages: [{ ...page, problem: undefined }] });
  remove.onclick = ({ detail: clicks }) => {
    if (clicks > 1) return; // the next page has slid under the pointer
    const { checked } = tallyOf(page, pile.about);
    if (checked && !confirm(`Remove ${titleOf(page)}, with ${counted(checked, "checked cell")}?`)) return;
    pile.perform("the removal of a page", { removed: [page.id] });
    notify(`Removed ${titleOf(page)}. Undo brings it back.`);
  };
}

function advice(pile, stops) {
  const unread = pagesIn(pile, "failed", "unmatched").length;
  const lacking = unread ? ` ${counted(unread, "page")} gave no values: open each to type it by hand.` : "";
  if (pagesIn(pile, "waiting").length) return `You can start checking while the rest is read.${lacking}`;
  return (stops ? "Only what is doubtful comes up, one after another." : "The spreadsheet is ready.") + lacking;
}

export function update() {
  const { pile } = workspace;
  const [{ pages }, stops] = [pile, stopsIn(pile).length];
  withChildren($("#page-list"), pages.length, newRow).forEach((row, index) => showRow(row, pages[index]));
  write(
    $("#pile-summary"),
    `${counted(pages.length, "page")}, ${stops ? counted(stops, "doubt") : "nothing"} to check`,
  );
  write($("#pile-advice"), pages.length ? advice(pile, stops) : "Add pictures or PDFs.");
  $("#page-list").hidden = !pages.length;
  $("#start-checking").hidden = !stops && !pagesIn(pile, "waiting").length;
  $("#form-offer").hidden = Boolean(pile.about.form) || pages.length < 2;
}

export const show = update;
