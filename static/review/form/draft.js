// The form that is being edited. Until its first field is marked, it is only a page of the pile with its proposals.

import { cut, wholeOf } from "../../pictures/cutting.js";
import { areaOf, grown, intersection, movedBox } from "../../pictures/geometry.js";
import { proposalsFrom } from "../../pile/form.js";
import { blocksOf, cellsIn } from "../../pile/page.js";
import { workspace } from "../workspace.js";

const LONGEST_SIDE = 2400; // pixels; the picture goes to the server with every page
const ROOM = 0.3; // of a number's height, left around it in a proposed field

export const editor = { unmarked: null, selectedId: null };

export const draft = () => workspace.pile.about.draft ?? editor.unmarked;
export const selected = () => draft()?.fields.find(({ id }) => id === editor.selectedId);
export const revise = (name, next, run) => workspace.pile.perform(name, { about: { draft: next } }, run);

/** A form's `picture`, `width` and `height`, and the matrix from the page's coordinates to the form's. */
export function formPicture(picture, turn) {
  const scale = Math.min(picture.image.width / picture.width, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const { canvas, matrix } = cut(picture, wholeOf(picture), turn, scale);
  return [{ picture: canvas.toDataURL("image/jpeg", 0.85), width: canvas.width, height: canvas.height }, matrix];
}

export function unmarkedForm(page, picture, turn) {
  const [form, matrix] = formPicture(picture, turn);
  const others = cellsIn(page.blocks).flatMap(({ box }) => (box ? [movedBox(matrix, box)] : []));
  function place(box, kind) {
    const moved = movedBox(matrix, box);
    if (kind === "table") return moved;
    const [x, y, width, height] = grown(moved, ROOM * moved[3]);
    const longer = [x - height / 2, y, width + height, height]; // as another page's number may be
    const isFree = others.filter((other) => areaOf(intersection(longer, other)) > 0).length === 1;
    return isFree ? longer : [x, y, width, height];
  }
  return { ...form, fields: [], checks: [], proposals: proposalsFrom(blocksOf(page), place) };
}
