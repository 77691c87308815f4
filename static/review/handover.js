// What leaves the workspace: a copy for a spreadsheet, or a download.

import { $, copy, counted, download } from "../dom.js";
import { notify } from "../notice.js";
import { asEditedBlock, blocksToExport, markOfRecords, recordsAsBlock, recordsToExport } from "../pile/export.js";
import { pagesIn, stopsIn } from "../pile/queue.js";
import { post } from "../server.js";
import { forSpreadsheet } from "./clipboard.js";
import { workspace } from "./workspace.js";

const SUFFIXES = { xlsx: "xlsx", csv: "csv", text: "txt" };
const PATIENCE = 20_000; // milliseconds

export function showHandover() {
  const { form, mark = "own" } = workspace.pile.about;
  $("#decimal-mark").value = mark;
  $("#formats [value=text]").hidden = Boolean(form);
}

function caution(pile) {
  const [doubts, unread] = [stopsIn(pile).length, pagesIn(pile, "waiting", "failed", "unmatched").length];
  const unchecked = doubts ? ` You have not checked ${counted(doubts, "doubt")}.` : "";
  return unchecked + (unread ? ` It lacks the values of ${counted(unread, "page")}.` : "");
}

async function copyBlocks(blocks, warning) {
  if (!blocks.length) return notify("There is nothing to copy.");
  const copied = await copy(...forSpreadsheet(blocks));
  const rows = counted(blocks.flatMap((block) => block.rows).length, "row");
  notify(copied ? `Copied ${rows}, to paste into a spreadsheet.${warning}` : "The browser refused to copy.");
}

export const copyPart = (block) => copyBlocks([asEditedBlock(block)], "");
export const baseName = ({ about }) => about.name.replace(/\.\w+(?= and \d+ more$|$)/, "");

async function exported(pile, format) {
  const [route, content, mark] = pile.about.form
    ? ["export/form", recordsToExport(pile), markOfRecords(pile)]
    : ["export", { blocks: blocksToExport(pile) }, pile.about.mark ?? "own"];
  const response = await post(`${route}?format=${format}&decimal_mark=${mark}`, content, AbortSignal.timeout(PATIENCE));
  return response.blob().catch(() => {
    throw new Error("The file did not arrive whole.");
  });
}

async function downloadPile(pile, format) {
  const name = `${baseName(pile)}.${SUFFIXES[format]}`;
  $("#handing-over").textContent = `Making ${name}…`;
  try {
    download(name, await exported(pile, format));
    notify(`Downloaded ${name}.${caution(pile)}`);
  } catch (error) {
    notify(`Not downloaded. ${error.message} Copying still works.`);
  }
  $("#handing-over").textContent = "";
}

$("#copy-sheet").onclick = () => {
  const { pile } = workspace;
  copyBlocks(pile.about.form ? [recordsAsBlock(pile)] : blocksToExport(pile), caution(pile));
};
$("#formats").onclick = ({ target }) => target.value && downloadPile(workspace.pile, target.value);
$("#decimal-mark").onchange = ({ target }) => workspace.pile.set({ about: { mark: target.value } });
