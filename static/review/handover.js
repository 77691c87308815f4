// What leaves the review: a copy for a spreadsheet, a download, or corrections to train on.

import { keep } from "../corrections/collection.js";
import { imageOf, labelFor, labelText } from "../corrections/samples.js";
import { copy, counted, download } from "../dom.js";
import { notify } from "../notice.js";
import { pictureOf } from "../pictures/pages.js";
import { post } from "../server.js";
import { forSpreadsheet } from "./clipboard.js";
import { asEdited, blocksOf, cellsOf, isChecked, isDoubtful } from "./sheet.js";

const SUFFIXES = { xlsx: "xlsx", csv: "csv", text: "txt" };

function caution(blocks) {
  const doubtful = cellsOf({ blocks }).filter(isDoubtful).length;
  return doubtful ? ` You have not checked ${counted(doubtful, "doubtful cell")}.` : "";
}

export async function copyBlocks(blocks) {
  if (!blocks.length) return notify("There is nothing to copy.");
  const copied = await copy(...forSpreadsheet(blocks.map(asEdited)));
  const rows = counted(blocks.flatMap((block) => block.rows).length, "row");
  notify(copied ? `Copied ${rows}, to paste into a spreadsheet.${caution(blocks)}` : "The browser refused to copy.");
}

export async function downloadSheet(sheet, format) {
  const name = `${sheet.name.replace(/\.\w+$/, "")}.${SUFFIXES[format]}`;
  const blocks = sheet.pages.flatMap(blocksOf);
  try {
    const response = await post(`export?format=${format}`, { blocks: blocks.map(asEdited) });
    download(name, await response.blob());
    notify(`Downloaded ${name}.${caution(blocks)}`);
  } catch (error) {
    notify(`Not downloaded. ${error.message} Copying still works.`);
  }
}

/** Words and empty cells teach nothing, and a ? that was only passed over is no label. */
const isTeachable = (cell) => isChecked(cell) && labelText(cell.edit) && !cell.edit.includes("?");

async function samplesOf(page, number, file) {
  if (!cellsOf(page).some(isTeachable)) return [];
  const picture = await pictureOf(file, number);
  const labelOf = (cell) => labelFor(labelText(cell.edit), cell.text);
  const sample = (cell, block) => ({ label: labelOf(cell), ...imageOf(picture, cell, block) });
  return blocksOf(page).flatMap((block) => block.rows.flat().filter(isTeachable).map((cell) => sample(cell, block)));
}

export async function keepEdits(sheet, file) {
  try {
    const samples = [];
    for (const [index, page] of sheet.pages.entries()) samples.push(...(await samplesOf(page, index + 1, file)));
    if (!samples.length) return notify("Check a cell that holds a number first.");
    keep(samples);
    notify(`Kept ${counted(samples.length, "checked number")} under “Your corrections” on the drawing page.`);
  } catch (error) {
    notify(`Not kept. ${error.message}`);
  }
}
