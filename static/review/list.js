// "Your sheets": the piles that this browser holds, to open again or remove.

import { $, counted, html } from "../dom.js";
import { listPiles, removePile, sizeOf } from "../pile/shelf.js";

export const ADDRESS = "#sheet-";

async function entry({ id, name, added }) {
  const { pages, edits } = await sizeOf(id);
  const size = `${counted(pages, "page")} and ${counted(edits, "checked cell")}`;
  const date = new Date(added).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const remove = html("button", { "aria-label": `Remove ${name}` }, "Remove");
  remove.onclick = async () => {
    if (!confirm(`Remove ${name}, with ${size}, from this browser? This cannot be undone.`)) return;
    await removePile(id).catch(() => undefined); // with storage switched off, it was only in memory
    $("#sheets summary").focus();
    showSheetList();
  };
  const link = html("a", { href: ADDRESS + id }, name);
  return html("li", { class: "row" }, link, html("span", { class: "quiet" }, `${date}, ${size}`), remove);
}

export async function showSheetList() {
  const piles = await listPiles();
  $("#sheet-count").textContent = piles.length || "";
  if ($("#sheets").open) $("#sheet-list").replaceChildren(...(await Promise.all(piles.map(entry))));
}

$("#sheets").ontoggle = showSheetList;
