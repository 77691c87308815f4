// Spots from many pages, each as its crop above a text field.

import { html } from "../dom.js";
import { isWord } from "../pile/cells.js";
import { titleOf } from "../pile/page.js";
import { typeIn } from "../pile/spots.js";
import { showCropWhenSeen } from "./crops.js";
import { newField, showInField } from "./fields.js";
import { go, workspace, write } from "./workspace.js";

const spots = new WeakMap(); // by item

function newItem() {
  const [field, source] = [newField(), html("button", { class: "link", tabindex: -1 })];
  const item = html("li", {}, html("span", { class: "crop" }), field, source);
  source.onclick = () => go("table", spots.get(item));
  field.oninput = () => typeIn(workspace.pile, spots.get(item), field.value);
  field.onkeydown = ({ key, repeat, shiftKey }) => {
    if (key !== "Enter" || repeat) return;
    if (!shiftKey && !isWord(spots.get(item).cell)) field.oninput();
    (shiftKey ? item.previousSibling : item.nextSibling)?.querySelector("input").focus();
  };
  return item;
}

const sourceOf = ({ page, field, row }) => titleOf(page).split("/").at(-1) + (field ? "" : `, row ${row + 1}`);

/** An item stays with its spot, so that a page that arrives does not move the typing to another cell. */
export function showGallery(list, wanted, captionOf = () => "") {
  const items = new Map([...list.children].map((item) => [spots.get(item).key, item]));
  const keys = new Set(wanted.map(({ key }) => key));
  for (const [key, item] of items) if (!keys.has(key)) item.remove();
  wanted.forEach((spot, index) => {
    const item = items.get(spot.key) ?? list.insertBefore(newItem(), list.children[index] ?? null);
    const old = spots.get(item);
    spots.set(item, spot);
    if (old?.cell === spot.cell) return;
    const [crop, field, source] = item.children;
    if (old?.cell.box !== spot.cell.box) showCropWhenSeen(crop, spot);
    showInField(field, { ...spot, label: `${titleOf(spot.page)}: ${spot.label}` });
    write(source, captionOf(spot) + sourceOf(spot));
  });
}
