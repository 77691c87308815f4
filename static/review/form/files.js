// Forms that come from elsewhere: a form.json, or an earlier pile.

import { notify } from "../../notice.js";
import { movedPoint } from "../../pictures/geometry.js";
import { pictureOf } from "../../pictures/pages.js";
import { newId } from "../../pile/database.js";
import { parseFormFile } from "../../pile/form.js";
import { pictureOfPage } from "../../pile/pictures.js";
import { go, workspace } from "../workspace.js";
import { formPicture } from "./draft.js";

export const isFormFile = (file) => /\.json$/i.test(file.name);

/** From now on the pile is read with this form. A new id has every page read again. */
export function useForm(pile, form) {
  const draft = { ...form, id: newId() };
  pile.perform("reading with a form", { about: { draft, form: draft, stopped: false } });
  go("pages");
}

/** A browser cannot follow a path, so the picture must be one of the pile's pages. */
function pictureNamed(path, { pages }) {
  if (path.startsWith("data:")) {
    const bytes = Uint8Array.from(atob(path.split(",")[1]), (character) => character.charCodeAt(0));
    return pictureOf(new Blob([bytes]));
  }
  const endingIn = (end) => pages.find(({ name }) => `/${name}`.endsWith(`/${end}`));
  const page = endingIn(path) ?? endingIn(path.split(/[\\/]/).at(-1));
  if (!page) throw new Error(`Its picture is ${path}. Add that to the pages, and open the form again.`);
  return pictureOfPage(page);
}

export async function openFormFile(file) {
  const { pile } = workspace;
  try {
    const { picture: path, fields, checks } = parseFormFile(await file.text(), pile.about.form?.fields);
    const [picture, matrix] = formPicture(await pictureNamed(path, pile), 0);
    const sides = [picture.width, picture.height];
    const scaled = (corner) =>
      movedPoint(matrix, corner).map((value, axis) => (value > sides[axis] + 1 ? value : Math.min(value, sides[axis])));
    const placed = fields.map((field) => ({ ...field, corners: field.corners.map(scaled) }));
    const stray = placed.find(({ corners }) =>
      corners.flat().some((value, index) => value < 0 || value > sides[index % 2]),
    );
    if (stray) throw new Error(`“${stray.name}” lies outside the picture.`);
    if (pile.about.draft?.fields.length && !confirm(`Replace this pile's form with ${file.name}?`)) return;
    if (pile === workspace.pile) useForm(pile, { ...picture, fields: placed, checks });
  } catch (error) {
    notify(`${file.name} was not opened. ${error instanceof SyntaxError ? "It is not JSON." : error.message}`);
  }
}
