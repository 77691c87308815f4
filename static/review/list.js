// "Your sheets": what this browser holds, to open again or remove.

import { $, counted, html } from "../dom.js";
import { editCount } from "./sheet.js";
import { loadSheets, removeSheet } from "./shelf.js";

export const ADDRESS = "#sheet-";

function entry(sheet) {
  const edits = counted(editCount(sheet), "checked cell");
  const added = new Date(sheet.added).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const remove = html("button", { "aria-label": `Remove ${sheet.name}` }, "Remove");
  remove.onclick = async () => {
    if (!confirm(`Remove ${sheet.name}, with ${edits}, from this browser? This cannot be undone.`)) return;
    await removeSheet(sheet.id);
    $("#sheets summary").focus();
    showSheetList();
  };
  const link = html("a", { href: ADDRESS + sheet.id }, sheet.name);
  return html("li", { class: "row" }, link, html("span", { class: "quiet" }, `${added}, ${edits}`), remove);
}

export async function showSheetList() {
  const sheets = await loadSheets().catch(() => []); // storage may be switched off
  $("#sheet-count").textContent = sheets.length || "";
  $("#sheet-list").replaceChildren(...sheets.sort((a, b) => b.added - a.added).map(entry));
}
