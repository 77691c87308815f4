// A picture that the drawing page has read, as a pile. The pad's input is { file }, and gains the pile's `id`.

import { fileOfView } from "../pile/asking.js";
import { loadFile } from "../pile/files.js";
import { addPages } from "../pile/intake.js";
import { pictureOfPage } from "../pile/pictures.js";
import { listPiles, loadPile, newPile, removePile } from "../pile/shelf.js";
import { showSheetList } from "./list.js";

async function clearAwayBefore(newest) {
  for (const { id, passing, added } of await listPiles()) if (passing && added < newest.added) await removePile(id);
}

/** Resolves to the input's pile. A `passing` one gives way to the next, unless it is worked on. */
export async function shelve(input, passing) {
  const known = input.id && (await loadPile(input.id));
  if (known) return known;
  const pile = newPile({ name: input.file.name, passing });
  input.id = pile.about.id;
  addPages(pile, input.file, input.picture.pages, input.reply);
  if (passing) await clearAwayBefore(pile.about).catch(() => undefined); // storage may be switched off
  showSheetList();
  return pile;
}

/** The pile's picture for the pad, as a person has cropped and turned it. */
export async function inputFrom(pile) {
  const [{ id }, [page]] = [pile.about, pile.pages];
  if (!page.first) return { id, file: await loadFile(page.fileId) };
  const { file } = await fileOfView(await pictureOfPage(page), page.view);
  return { id, file: new File([file], page.name), isUpright: true };
}
